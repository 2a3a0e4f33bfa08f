import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { expectClearFailure, Trial, undisturbed } from './trial.js';

/** Stops a pass outside a transaction. Inside one it would keep SQLite's lock, which nothing can take from it. */
async function freeze(child, storeFile) {
  const sqlite = new Sqlite(storeFile, { timeout: 60_000 }).exec('BEGIN IMMEDIATE');
  child.kill('SIGSTOP');
  await sleep(200);
  sqlite.close();
}

describe.skipIf(process.platform === 'win32')('signals', () => {
  test.each(['stage_a', 'stage_b'])(
    'a holder that is stopped in %s and reclaimed only settles its call',
    async (at) => {
      const trial = await Trial.start({ concurrency: 1, lease_seconds: 1 });
      let frozen = null;
      const asked = trial.onRequest(
        ({ stage }) => stage === at,
        () => {
          frozen = freeze(holder.child, trial.scratch.storeFile);
          return frozen;
        },
      );
      const holder = trial.judge();
      await asked;
      await frozen;
      await sleep(1100);
      expect(await trial.finish()).toEqual(await undisturbed());

      const tables = () =>
        ['runs', 'lease', 'state', 'findings', 'logs', 'bookmarks'].map((name) => trial.query(`SELECT * FROM ${name}`));
      const [before, sent] = [tables(), trial.server.requests.length];
      holder.child.kill('SIGCONT');
      expectClearFailure(await holder.done, /another took over/);
      expect(trial.server.requests).toHaveLength(sent);
      expect(tables()).toEqual(before);
      expect(trial.query(`SELECT id FROM calls WHERE state = 'reserved'`)).toEqual([]);
      trial.expectAllBooked();
    },
  );

  test('a second pass is refused while one runs, and Ctrl-C ends the first cleanly', async () => {
    const trial = await Trial.start({ concurrency: 1 });
    const asked = trial.onRequest(
      ({ user }) => user.includes('<earlier'),
      () => ({ hang: true }),
    );
    const { child, done } = trial.judge();
    await asked;
    expectClearFailure(await trial.judge().done, `Another pass is running (process ${child.pid})`);

    child.kill('SIGINT');
    expect(await done).toMatchObject({ code: 130, stderr: expect.stringContaining('Interrupted.') });
    expect(trial.query('SELECT holder, outcome FROM lease, runs')).toEqual([{ holder: null, outcome: 'interrupted' }]);
    expect(trial.query(`SELECT state FROM calls WHERE state <> 'exact'`)).toEqual([{ state: 'estimated' }]);
    expect(trial.contents().findings).not.toEqual([]);
    expect(await trial.finish()).toEqual(await undisturbed());
  });
});
