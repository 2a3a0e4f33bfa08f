import { rmSync, writeFileSync } from 'node:fs';
import { forcePush } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { sampleLogs, Trial, undisturbed } from './trial.js';

/** Changes every log during the first call, when one is half judged and the rest are planned but not yet read. */
async function passWith(change) {
  const trial = await Trial.start({ concurrency: 1 });
  const changeAll = (how) => {
    for (const [id, log] of Object.entries(sampleLogs())) how(trial.scratch.logPath(id), log, id);
  };
  trial.onRequest(
    () => true,
    () => changeAll(change),
  );
  const { code, stderr } = await trial.run();
  expect(code, stderr).toBe(0);
  return { trial, restore: () => changeAll((path, log) => log.write(path)) };
}

async function undisturbedWith(change) {
  const trial = await Trial.start();
  for (const [id, log] of Object.entries(sampleLogs())) change(trial.scratch.logPath(id), log, id);
  return trial.finish();
}

test.each([
  ['grow', (path, log, id) => void forcePush(log, `more-${id}`).write(path), 33],
  [
    'are rewritten with other bytes',
    (path, log) => writeFileSync(path, `${log}`.replaceAll('{"parent', '{"pad":1, "parent')),
    28,
  ],
])('logs that %s mid-pass end as if they had been so all along', async (_, change, findings) => {
  const { trial } = await passWith(change);
  const expected = await undisturbedWith(change);
  expect(expected.findings).toHaveLength(findings);
  expect(await trial.finish()).toEqual(expected);
});

test.each([
  ['shrink', (path, log) => writeFileSync(path, `${log}`.slice(0, 2500))],
  ['are emptied', (path) => writeFileSync(path, '')],
  ['vanish', (path) => rmSync(path)],
])('logs that %s mid-pass keep their findings, and double none when they come back', async (_, change) => {
  const { trial, restore } = await passWith(change);
  const { findings } = trial.contents();
  expect(findings).not.toEqual([]);
  expect((await trial.finish()).findings).toEqual(findings);
  restore();
  expect(await trial.finish()).toEqual(await undisturbed());
});
