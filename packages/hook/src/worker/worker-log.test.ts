import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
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

test('goes on, within a bound, while the log cannot be renamed, and rotates once it can', () => {
  const folder = mkdtempSync(join(tmpdir(), 'touchstone-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = logFileIn(folder);
  // No system renames a file over a folder.
  mkdirSync(`${file}.1`);
  const long = redact('word '.repeat(500));
  for (let entry = 0; entry < 600; entry++) appendToLog(file, long);
  expect(statSync(file).size).toBeGreaterThan(3 * MAX_LOG_BYTES);
  expect(statSync(file).size).toBeLessThanOrEqual(4 * MAX_LOG_BYTES);

  rmSync(`${file}.1`, { recursive: true });
  appendToLog(file, redact('free again'));
  expect(readFileSync(file, 'utf8')).toMatch(/^[^\n]* free again\n$/);
});
