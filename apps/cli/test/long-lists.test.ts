import { pathToFileURL } from 'node:url';
import { troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, it } from 'vitest';
import { world } from './world.js';

it('a list of findings shows a terminal the newest 50, and a pipe, --json and --limit the rest too', async () => {
  const { scratch } = await world();
  for (let session = 0; session < 13; session++) {
    const sessionId = `session-${session}`;
    const branches = ['a', 'b', 'c', 'd'].map((name) => `${name}${session}`);
    troubledLog({ sessionId }, ...branches).write(scratch.logPath(sessionId));
  }
  await scratch.run(['judge', '--yes']);
  const terminal = scratch.write('terminal.mjs', 'process.stdout.isTTY = true;');
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(terminal)}` };
  const listed = async (flags, options) => (await scratch.run(['findings', ...flags], options)).stdout;
  const entries = (text) => text.match(/Force-pushed/g).length;

  const unasked = await listed([], { env });
  expect(entries(unasked)).toBe(50);
  expect(unasked).toContain('52 findings. Showing the newest 50; --limit shows more.');
  expect(entries(await listed([]))).toBe(52);
  expect(entries(await listed(['--limit', '51'], { env }))).toBe(51);
  expect(JSON.parse(await listed(['--json'], { env })).findings).toHaveLength(52);

  const [{ id }] = (await scratch.json(['problems'])).problems;
  const detail = async (flags, options) => (await scratch.run(['problems', id, ...flags], options)).stdout;
  const rules = (text) => text.match(/ {2}fix:/g).length;
  const capped = await detail([], { env });
  expect(rules(capped)).toBe(50);
  expect(capped).toContain('Showing the newest 50 of 52 findings; --limit shows more.');
  expect(rules(await detail([]))).toBe(52);
  expect(rules(await detail(['--limit', '51'], { env }))).toBe(51);
});
