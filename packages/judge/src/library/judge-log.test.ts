import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { textTokens } from '@touchstone/batcher';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  busy,
  judge,
  labelAll,
  newLog,
  OBJECTION,
  PUSH,
  record,
  reporting,
  scratchFolder,
  troubled,
} from '../__fixtures__/judging.js';
import { judgeLog } from '../index.js';
import { scriptedModel } from '../testing.js';

test('returns findings with their context, and the spend', async () => {
  const { findings, spend } = await judge(troubled(), reporting([record()], {}, { price: { input: 1, output: 5 } }));
  expect(findings).toMatchObject([
    { session: 'one', title: 'Force-pushed', quotes: [PUSH, OBJECTION], fix: 'Do not force-push.', model: 'scripted' },
  ]);
  expect(findings[0].context.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['Publish the branch.', PUSH, OBJECTION]),
  );
  expect(spend.calls).toBe(2);
  expect(spend.costUsd).toBeGreaterThan(0);
  expect(spend.costUsd).toBeCloseTo((spend.inputTokens + 5 * spend.outputTokens) / 1e6, 9);
});

test('reports progress window by window', async () => {
  const events = [];
  const { findings } = await judge(busy(troubled(), 20), reporting([record()]), {
    batchTokens: 2000,
    onProgress: (event) => events.push(event),
  });
  expect(events).toMatchObject([
    { type: 'window-start', window: 1, last: false },
    { type: 'call-start', stage: 'stage_a' },
    { type: 'call-end', stage: 'stage_a', failed: false },
    { type: 'call-start', stage: 'stage_b' },
    { type: 'call-end', stage: 'stage_b', failed: false },
    { type: 'finding', finding: findings[0] },
    { type: 'window-end', window: 1 },
    { type: 'window-start', window: 2, last: true },
    { type: 'call-start', stage: 'stage_a' },
    { type: 'call-end', stage: 'stage_a' },
    { type: 'window-end', window: 2, turnsRead: 6 },
  ]);
});

test.each([
  ['before it starts', undefined, 0],
  ['as a call starts', 'call-start', 0],
  ['between the stages', 'call-end', 1],
  ['between windows', 'window-end', 2],
])("an abort %s rejects with the signal's reason, and no further call is made", async (_, type, calls) => {
  const controller = new AbortController();
  const reason = new Error('Enough.');
  if (!type) controller.abort(reason);
  const onProgress = (event) => event.type === type && controller.abort(reason);
  const model = reporting([record()]);
  const options = { batchTokens: 2000, signal: controller.signal, onProgress };
  await expect(judge(busy(troubled(), 20), model, options)).rejects.toBe(reason);
  expect(model.calls).toHaveLength(calls);
});

test('an abort reaches the call that is under way', async () => {
  const controller = new AbortController();
  const generate = ({ signal }) =>
    new Promise((_, reject) => {
      signal.addEventListener('abort', () => reject(new Error('The socket closed.')));
      controller.abort();
    });
  const model = { name: 'slow', destination: 'nowhere', generate };
  await expect(judge(troubled(), model, { signal: controller.signal })).rejects.toMatchObject({ name: 'AbortError' });
});

test('a small context holds every request with its reply', async () => {
  const model = reporting([record()], {}, { contextTokens: 4096 });
  const generate = vi.spyOn(model, 'generate');
  expect((await judge(busy(troubled(), 60), model)).findings).toHaveLength(1);
  for (const [{ system, user, schema, maxOutputTokens }] of generate.mock.calls) {
    expect(textTokens(system + user + JSON.stringify(schema.json)) + maxOutputTokens).toBeLessThanOrEqual(4096);
  }
});

test('a context that is too small is refused, with a size that works', async () => {
  const sized = (contextTokens) => scriptedModel({ stage_a: { records: [] }, stage_b: labelAll() }, { contextTokens });
  const error = await judge(troubled(), sized(1000)).catch((thrown) => thrown);
  expect(error.fault).toBe('input');
  const needed = Number(error.message.match(/at least (\d+)/)[1]);
  expect((await judge(troubled(), sized(needed))).spend.calls).toBeGreaterThan(0);
});

test('a missing file, a folder, another kind of file and a tiny batch are input errors', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'notes.txt'), 'Shopping list\n');
  const model = scriptedModel({});
  for (const name of ['missing.jsonl', '.', 'notes.txt']) {
    await expect(judgeLog(join(folder, name), { model })).rejects.toMatchObject({ fault: 'input' });
  }
  await expect(judge(newLog().prompt('Hi'), model, { batchTokens: 10 })).rejects.toMatchObject({ fault: 'input' });
});

test('masks the account name under an unusual home folder', async () => {
  const home = '/srv/jail/home/ada.king';
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home);
  onTestFinished(() => vi.unstubAllEnvs());
  const model = reporting([]);
  await judge(troubled().prompt(`Look in ${home}/shop.`).say('Done.'), model);
  expect(JSON.stringify(model.calls)).toContain('/srv/jail/home/[USER]/shop');
  expect(JSON.stringify(model.calls)).not.toContain('ada.king');
});
