import { appendFileSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { tailFile } from './tail-file.js';

it('follows a file that appears, is torn, shrinks, is rewritten, is replaced and goes', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'touchstone-tail-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'events.jsonl');
  const tail = tailFile(path);
  async function read() {
    const heard = [];
    const notice = await tail.read({ restart: () => heard.push('restart'), accept: (line) => heard.push(line) });
    return notice ?? heard;
  }
  expect(await read()).toEqual([]);
  const bytes = Buffer.from('\uFEFFone\r\ncafé\n');
  writeFileSync(path, bytes.subarray(0, -2));
  expect(await read()).toEqual(['one']);
  const long = 'x'.repeat(3_000_000);
  appendFileSync(path, Buffer.concat([bytes.subarray(-2), Buffer.from(`${long}\n`)]));
  expect(await read()).toEqual(['café', long]);
  expect(await read()).toEqual([]);
  writeFileSync(path, 'a\n');
  expect(await read()).toEqual(['restart', 'a']);
  writeFileSync(path, 'b\nlonger\n');
  expect(await read()).toEqual(['restart', 'b', 'longer']);
  writeFileSync(`${path}.new`, 'c\nlonger\n');
  renameSync(`${path}.new`, path);
  expect(await read()).toEqual(['restart', 'c', 'longer']);
  rmSync(path);
  expect(await read()).toEqual(['restart']);
  mkdirSync(path);
  expect(await read()).toMatch(/is not a file/);
});
