import { readFileSync } from 'node:fs';
import { markerJudge } from '@touchstone/test-kit/marker-judge';
import { describe, expect, test } from 'vitest';
import { expectClearFailure, JUDGE, SECRET, sampleLogs, Trial, undisturbed } from './trial.js';

const body = { error: { message: `Bad token ${SECRET}.` } };
const FAULTS = [
  ['401', { status: 401, body }, /key was refused/],
  ['429', { status: 429, body }, /rate limit/],
  ['500', { status: 500, body }, /HTTP 500/],
  ['silence', { hang: true }, /No answer came/],
  ['garbage', { text: `I would rather not: ${SECRET}` }, /reply/],
];

describe.each(['stage_a', 'stage_b'])('at %s', (at) => {
  test.each(FAULTS)('%s fails clearly, and the next pass makes it good', async (_, reply, sentence) => {
    const trial = await Trial.start(reply.hang ? { timeout_s: 1 } : {});
    // The last window of a session, so that the fault meets a store that holds some of it.
    trial.interfere = ({ stage, user }) => (stage === at && user.includes('long-23') ? reply : undefined);
    const failed = await trial.judge().done;
    // On a loaded machine an honest reply may time out too, which ends in the same way.
    expectClearFailure(failed, sentence);
    expect(failed.stdout + failed.stderr + readFileSync(trial.scratch.storeFile, 'latin1')).not.toContain(SECRET);
    expect(JSON.stringify(trial.contents().findings)).not.toContain('long-23');

    trial.configure();
    expect(await trial.finish()).toEqual(await undisturbed());
  });
});

test('faults that pass are retried within one run', async () => {
  const trial = await Trial.start({ max_retries: 3 });
  const faults = () => [{ status: 429, headers: { 'retry-after': '0' } }, { status: 500 }, { text: '{"records": [' }];
  const left = { stage_a: faults(), stage_b: faults() };
  trial.interfere = ({ stage }) => left[stage]?.shift();
  expect((await trial.run()).code).toBe(0);
  expect(trial.query('SELECT id FROM calls WHERE failure IS NOT NULL')).toHaveLength(6);
  expect(trial.contents()).toEqual(await undisturbed());
  trial.expectAllBooked();
});

test('a model that only fails is not paid for long, and status and doctor say how to resume', async () => {
  const trial = await Trial.start({ concurrency: 1 });
  trial.interfere = () => ({ text: 'Garbage.' });
  expectClearFailure(await trial.judge().done, /batches in a row/);
  expect(trial.server.requests).toHaveLength(5);
  for (const command of ['status', 'doctor']) {
    const { stdout } = await trial.scratch.run([command]);
    expect(stdout.replace(/\s+/g, ' ')).toMatch(/paused.*batches in a row.*run `touchstone judge`/i);
  }
  expect(await trial.finish()).toEqual(await undisturbed());
  expect(await trial.scratch.json(['status'])).toMatchObject({ pause: null, setAside: [], unreadBytes: 0 });
});

test('a model that always misquotes leaves failed work, with the command that reads it again', async () => {
  const trial = await Trial.start({}, { plain: sampleLogs().plain });
  trial.interfere = (request) => ({ text: JSON.stringify(markerJudge(request).json).replaceAll('did you', 'you') });
  const { code, stdout, stderr } = await trial.scratch.run([...JUDGE, '--json']);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ doubted: ['plain'], spend: { calls: 2 } });
  expect(stderr.replace(/\s+/g, ' ').split('`touchstone judge --rejudge --session plain`')).toHaveLength(2);
  trial.expectAllBooked();
});

test('a server that reports no usage may have cut a long prompt, unless context_tokens is set', async () => {
  const trial = await Trial.start({ batch_tokens: 60_000 });
  trial.interfere = (request) => {
    const message = { content: JSON.stringify(markerJudge(request).json) };
    return { status: 200, body: { choices: [{ finish_reason: 'stop', message }] } };
  };
  const { warnings } = await trial.scratch.json(JUDGE);
  expect(warnings).toEqual([expect.stringMatching(/truncation.*cannot be ruled out.*context_tokens.*--doubted/)]);
  trial.configure({ batch_tokens: 60_000, context_tokens: 32_768 });
  expect(await trial.scratch.json([...JUDGE, '--rejudge'])).toMatchObject({ warnings: [] });
  expect(trial.query(`SELECT json ->> 'doubts' AS doubts FROM state WHERE name = 'notices'`)).toEqual([
    { doubts: '{}' },
  ]);
});
