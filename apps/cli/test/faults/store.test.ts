import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cliPath } from '@touchstone/test-kit/scratch';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { expectClearFailure, JUDGE, Trial, undisturbed } from './trial.js';

/** A limit on the size of files acts as a full disk does, and binds root too, as modes do not. */
function judgeWithin(blocks, { env, home }) {
  const command = ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', process.execPath, cliPath, ...JUDGE];
  return new Promise((resolve) => {
    execFile('sh', command, { env, cwd: home }, (error, _, stderr) => resolve({ code: error?.code ?? 0, stderr }));
  });
}

test.skipIf(process.platform === 'win32')('a store that fills up stops the pass and loses nothing', async () => {
  const trial = await Trial.start();
  const sent = [];
  // The first limit strikes as the store is created, and the others within a pass.
  for (const blocks of [16, 500, 900]) {
    expectClearFailure(await judgeWithin(blocks, trial.scratch), /store\.db cannot be written/);
    sent.push(trial.server.requests.length);
  }
  expect(sent[0]).toBe(0);
  expect(sent[2]).toBeGreaterThan(0);
  expect(await trial.finish()).toEqual(await undisturbed());
});

test('nothing is sent when the store cannot be opened', async () => {
  const trial = await Trial.start();
  mkdirSync(trial.scratch.storeFile);
  expectClearFailure(await trial.judge().done, /store\.db cannot be written/);
  expect(trial.server.requests).toEqual([]);
});

test.each([
  ['corrupt header', /is corrupt/, (path) => writeFileSync(path, readFileSync(path).fill(0x55, 0, 100))],
  ['corrupt page', /is corrupt/, (path) => writeFileSync(path, readFileSync(path).fill(0x55, 20 * 4096, 21 * 4096))],
  ['newer version', /newer Touchstone/, (path) => new Sqlite(path).exec('PRAGMA user_version = 99').close()],
])('a store with a %s is left byte for byte untouched', async (_, sentence, spoil) => {
  const trial = await Trial.start();
  const { scratch, server } = trial;
  await scratch.json([...JUDGE, '--limit', '1']);
  spoil(scratch.storeFile);
  const [before, sent] = [readFileSync(scratch.storeFile), server.requests.length];
  for (const command of [JUDGE, ['forget', 'long']]) expectClearFailure(await scratch.run(command), sentence);
  expect(readFileSync(scratch.storeFile).equals(before)).toBe(true);
  expect(server.requests).toHaveLength(sent);
});
