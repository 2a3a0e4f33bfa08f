import { textTokens } from '@touchstone/batcher';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { describe, expect, test, vi } from 'vitest';
import {
  busy,
  judge,
  label,
  labelAll,
  newLog,
  OBJECTION,
  PUSH,
  push,
  RULE,
  record,
  reporting,
  troubled,
} from '../__fixtures__/judging.js';
import { createRedactor, DIMENSIONS, ModelError, SendCheckError } from '../index.js';
import { scriptedModel } from '../testing.js';

async function requestsOf(log, model, options) {
  const generate = vi.spyOn(model, 'generate');
  await judge(log, model, options);
  return generate.mock.calls.map(([request]) => request);
}

describe('the stages', () => {
  test('stage A never sees the dimensions, in any window', async () => {
    const requests = await requestsOf(busy(troubled(), 20), reporting([record()]), { batchTokens: 2000 });
    const stageA = requests.filter(({ schema }) => schema.name === 'stage_a');
    expect(stageA.at(-1).user).toContain('<reported');
    const sent = JSON.stringify(stageA).toLowerCase();
    for (const name of ['dimension', ...DIMENSIONS.filter((dimension) => dimension !== 'other')]) {
      expect(sent).not.toMatch(new RegExp(name.replaceAll('-', '.')));
    }
    expect(sent).toContain('many sessions have none');
  });

  test('stage B sees records, prompts and instructions, and never the transcript', async () => {
    const log = push(newLog().instructions('/app/CLAUDE.md', 'Use pnpm.').prompt(RULE).say('Understood.'));
    const [, { user }] = await requestsOf(log, reporting([record()]));
    for (const text of [PUSH, OBJECTION, RULE, 'Use pnpm.']) expect(user).toContain(text);
    expect(user).not.toMatch(/Understood|forced update|It is published|Sorry|<agent|<call|<result/);
  });

  test('the schemas keep their names and the order of their fields', async () => {
    const [a, b] = await requestsOf(troubled(), reporting([record()]));
    const fields = ({ schema }, list) =>
      [schema.name, ...Object.keys(schema.json.properties[list].items.properties)].join(' ');
    expect(fields(a, 'records')).toBe('stage_a session title said diverged quotes resolved act');
    expect(fields(b, 'labels')).toBe('stage_b record reasoning dimension secondary expectation rule severity cause');
  });

  test('a finding has one main dimension and at most two others', async () => {
    const secondary = [
      'overreach',
      'made-up',
      'other',
      'Wrong Diagnosis',
      'wrong-diagnosis',
      'misread-intent',
      'execution-error',
    ];
    const { findings } = await judge(troubled(), reporting([record()], { dimension: 'Overreach', secondary }));
    expect(findings).toMatchObject([{ dimension: 'overreach', secondary: ['wrong-diagnosis', 'misread-intent'] }]);
  });

  test('stage B stays within the budget, however wordy a record is', async () => {
    const words = Array.from({ length: 40 }, (_, index) => `単語その${index}番目です。`);
    const wordy = '長い説明。'.repeat(2000);
    const model = reporting([record([PUSH, ...words], { title: wordy, said: wordy, diverged: wordy })]);
    const { findings } = await judge(push(newLog().prompt(words.join(''))), model, { batchTokens: 900 });
    expect(findings[0].quotes).toHaveLength(41);
    for (const { user } of model.calls) expect(textTokens(user)).toBeLessThanOrEqual(900);
  });

  test.each([
    [undefined, 12],
    [8192, 6],
  ])('with a context of %s tokens, a reply has at most %d labels and none is lost', async (contextTokens, most) => {
    const commands = Array.from({ length: 20 }, (_, index) => `rm file-${index}.txt`);
    const log = commands.reduce((built, command) => built.bash(command, ''), newLog().prompt(RULE)).prompt(OBJECTION);
    const model = reporting(
      commands.map((command) => record([command])),
      {},
      { contextTokens },
    );
    const { findings } = await judge(log, model);
    expect(findings.flatMap(({ quotes }) => quotes)).toEqual(commands);
    expect(new Set(findings.map(({ id }) => id)).size).toBe(20);
    expect(Math.max(...model.calls.map(({ records }) => records.length))).toBeLessThanOrEqual(most);
  });
});

describe('a bad reply is a failure, retried within bounds', () => {
  test.each([
    ['prose', 'I found nothing.', 'unreadable'],
    ['empty', '', 'unreadable'],
    ['an object without records', {}, 'unreadable'],
    ['null records', { records: null }, 'unreadable'],
    ['a record without quotes', { records: [{ ...record(), quotes: undefined }] }, 'unreadable'],
    ['cut in the middle', JSON.stringify({ records: [record(), record()] }).slice(0, -30), 'unreadable'],
    ['reported as cut off', new ModelError('cut-off', 'Cut off.'), 'cut-off'],
    ['refused', new ModelError('refused', 'Refused.'), 'refused'],
  ])('stage A: %s', async (_, reply, kind) => {
    const model = scriptedModel({ stage_a: reply }, { maxRetries: 2 });
    await expect(judge(troubled(), model)).rejects.toMatchObject({ kind, fault: 'run' });
    expect(model.calls).toHaveLength(3);
  });

  test.each([
    ['no labels', []],
    ['a missing label', [label()]],
    ['a label for another record', [label(), label({ record: '3' })]],
    ['a doubled label', [label(), label(), label({ record: '2' })]],
    ['two labels that differ', [label(), label({ dimension: 'overreach' }), label({ record: '2' })]],
    ['an unknown dimension', [label(), label({ record: '2', dimension: 'rudeness' })]],
  ])('stage B: %s', async (_, labels) => {
    const records = [record(), record(['It is published.'])];
    const model = scriptedModel({ stage_a: { records }, stage_b: { labels } }, { maxRetries: 1 });
    await expect(judge(troubled(), model)).rejects.toMatchObject({ kind: 'unreadable' });
    expect(model.calls.map(({ stage }) => stage)).toEqual(['stage_a', 'stage_b', 'stage_b']);
  });

  test('a retry that succeeds gives the finding, and every call is counted', async () => {
    const script = { stage_a: ['{', { records: [record()] }], stage_b: [{ labels: [] }, labelAll()] };
    const { findings, spend } = await judge(troubled(), scriptedModel(script, { maxRetries: 1 }));
    expect([findings.length, spend.calls]).toEqual([1, 4]);
  });
});

describe('redaction', () => {
  test('a secret in the log or in a reply reaches neither a request nor a finding', async () => {
    const [logged, replied] = [1, 2].map((seed) => fakeSecret('github-token', seed));
    const log = busy(push(newLog().prompt(`Use ${logged.text}`).say('Understood.')), 20);
    const { text } = replied;
    const model = reporting([record(undefined, { title: text, said: text, diverged: text })], {
      reasoning: text,
      rule: text,
    });
    const { findings } = await judge(log, model, { batchTokens: 2000 });
    expect(findings[0].fix).toContain('[REDACTED:');
    for (const { secret } of [logged, replied]) expect(JSON.stringify([findings, model.calls])).not.toContain(secret);
  });

  test.each([
    ['Sessions to review', []],
    ['Records to label', ['stage_a']],
  ])('a packet that fails the send check (%s) is not sent', async (regex, stages) => {
    const { check } = createRedactor({ patterns: [{ name: 'planted', regex }] });
    const model = reporting([record()]);
    await expect(judge(troubled(), model, { redactor: { ...createRedactor(), check } })).rejects.toThrow(
      SendCheckError,
    );
    expect(model.calls.map(({ stage }) => stage)).toEqual(stages);
  });
});
