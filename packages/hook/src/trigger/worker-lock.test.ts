import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WorkerLock } from './worker-lock.js';

test.each([
  ['lets go', (lock) => lock.release()],
  ['dies', (lock) => lock.handTo(spawnSync(process.execPath, ['-e', '0']).pid)],
  ['falls silent', (_, folder) => utimesSync(join(folder, '1'), new Date(), new Date(Date.now() - 61_000))],
])('the lock is refused until its holder %s', (_, end) => {
  const folder = mkdtempSync(join(tmpdir(), 'touchstone-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const first = WorkerLock.take(folder);
  first.handTo(process.ppid);
  expect(WorkerLock.take(folder)).toBeUndefined();
  end(first, folder);
  expect([WorkerLock.take(folder).held, first.held]).toEqual([true, false]);
  first.beat();
  expect(readdirSync(folder)).toEqual(['2']);
});
