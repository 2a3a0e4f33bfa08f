import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { redact } from '@touchstone/redact';
import { expect, onTestFinished, test } from 'vitest';
import { appendToLog, logFileIn, MAX_LOG_BYTES } from './worker-log.js';

test('keeps the newest entries, one to a line, in two bounded files', () => {
  const folder = mkdtempSync(join(tmpdir(), 'touchstone-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (let entry = 0; entry < 500; entry++) appendToLog(logFileIn(folder), redact(`${entry}\n${'word '.repeat(500)}`));
  expect(readdirSync(folder)).toEqual(['hook.log', 'hook.log.1']);
  for (const name of readdirSync(folder)) expect(statSync(join(folder, name)).size).toBeLessThanOrEqual(MAX_LOG_BYTES);
  expect(readFileSync(logFileIn(folder), 'utf8').split('\n').at(-2)).toContain('] 499 word');
});
