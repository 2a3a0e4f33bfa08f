import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Trial, undisturbed } from './trial.js';

/** `pnpm test:faults` sets the mode. */
const ROUNDS = process.env.MODE === 'full' ? 25 : 2;
const KILLS_A_ROUND = 2;

function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** A moment is tied to what the pass is doing, so that it falls within the pass on a machine of any speed. */
async function randomMoment(trial, random, isOver) {
  const requests = trial.server.requests.length + Math.floor(random() * 7);
  const atStart = requests === trial.server.requests.length;
  const delay = random() * (atStart ? 150 : 25);
  // The write-ahead log appears as the store is opened.
  const reached = () =>
    atStart ? existsSync(`${trial.scratch.storeFile}-wal`) : trial.server.requests.length >= requests;
  while (!reached() && !isOver()) await sleep(1);
  await sleep(delay);
}

test.each(Array.from({ length: ROUNDS }, (_, round) => round + 1))(
  `${KILLS_A_ROUND} kills at random moments lose and double nothing, with seed %i`,
  async (seed) => {
    const expected = await undisturbed();
    const random = seeded(seed);
    let trial = await Trial.start();
    for (let kills = 0; kills < KILLS_A_ROUND; ) {
      const { child, done } = trial.judge();
      await randomMoment(trial, random, () => child.exitCode !== null);
      child.kill('SIGKILL');
      const { code, stderr } = await done;
      if (code === null) kills++;
      else {
        // The pass ended first, so this kill does not count.
        expect(code, stderr).toBe(0);
        expect(await trial.finish()).toEqual(expected);
        trial = await Trial.start();
      }
    }
    // The lease has five minutes to run, so this also shows that a dead holder is replaced at once.
    expect(await trial.finish()).toEqual(expected);
  },
);
