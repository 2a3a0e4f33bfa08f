import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findJson } from './find-json.js';

const answer = { records: [{ quote: 'a "}" and </think> and ``` inside' }] };
const json = JSON.stringify(answer);
const none = '{"records": []}';

test.each([
  ['bare', json],
  ['a byte order mark', `\uFEFF${json}`],
  ['a fence', `\`\`\`json\r\n${json}\r\n\`\`\``],
  ['prose with braces', `Here {it} is: ${json} and note that {a: 1} is unused.`],
  ['thinking with a draft', `<think>Perhaps\n${none}\nor {"records": [</think>${json}`],
  ['thinking opened by the template', `Perhaps\n${none}\n</think>\n${json}`],
  ['an example after the answer', `${json}\nWith nothing to report I would give ${none}.`],
  ['a sketch before the answer', `The form is {"records": [...]}:\n${json}`],
  ['a corrected answer', `${none}\nOn reflection:\n${json}`],
  ['a trailing comma', `${json.slice(0, -1)},\n}`],
])('reads %s', (_, reply) => {
  expect(findJson(reply, ['records'])).toEqual({ value: answer });
});

test('reads a raw line break in a string, and leaves its commas alone', () => {
  expect(findJson('{"records": "a,]\nb"}', ['records'])).toEqual({ value: { records: 'a,]\nb' } });
});

test.each([
  ['nothing', ' '],
  ['prose', 'I found no records.'],
  ['an empty object', '{}'],
  ['unclosed thinking', `<think>\n${none}\n`],
  ['an answer only in the thinking', `<think>\n${none}\n</think>`],
  ['an object within truncated JSON', `{"records": [\n${none}\n, {"quo`],
  ['an object within a truncated array', `[\n${none}\n, `],
  ['an object within malformed JSON', `{records: [\n${none}\n]}`],
  ['an example before a truncated answer', `${none}\n{"records": [{"quo`],
  ['an example before a malformed answer', `${none}\n{"records": [oops]}`],
  ['two answers in one sentence', `Either ${json} or ${none}.`],
])('finds no answer in %s', (_, reply) => {
  expect(findJson(reply, ['records'])).toHaveProperty('problem');
});

test('never takes a value from a truncated reply', () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ maxDepth: 2 })), fc.nat(), fc.nat(2), (items, at, indent) => {
      const whole = JSON.stringify({ records: [{ records: [] }, none, ...items] }, null, indent);
      expect(findJson(`Result:\n${whole}`, ['records'])).toEqual({ value: JSON.parse(whole) });
      expect(findJson(`Result:\n${whole.slice(0, at % whole.length)}`, ['records'])).toHaveProperty('problem');
    }),
    { seed: 1, numRuns: 300 },
  );
});

const fenced = (...blocks) => blocks.map((block) => `\`\`\`json\n${JSON.stringify(block)}\n\`\`\``).join('\nNext:\n');
const records = (...names) => ({ records: names.map(([session, title]) => ({ session, title })) });

test.each([
  ['a block for each session', fenced(records('a1', 'a2'), records(), records('b1'), records()), ['a1', 'a2', 'b1']],
  ['blocks and then their sum', fenced(records('a1'), records('b1'), records('a1', 'b1')), ['a1', 'b1']],
  ['a draft that the answer adds to', fenced(records('a1'), records('a1', 'a2')), ['a1', 'a2']],
  ['a block within a sentence', `First ${JSON.stringify(records('a1'))}.\n${fenced(records('b1'))}`, ['a1', 'b1']],
])('merges %s', (_, reply, names) => {
  expect(findJson(reply, ['records'])).toEqual({ value: records(...names) });
});

test('merges a block for each dimension, and a verdict that is repeated', () => {
  expect(findJson(fenced({ Q1: 4 }, { Q2: 2 }), ['Q1', 'Q2'])).toEqual({ value: { Q1: 4, Q2: 2 } });
  expect(findJson(fenced({ score: 4 }, { score: 4 }), ['score'])).toEqual({ value: { score: 4 } });
});

test.each([
  ['a draft that the answer changes', fenced(records('a1'), records('a2'))],
  ['a draft that may be withdrawn', fenced(records('a1'), records())],
  ['two verdicts', fenced({ score: 2 }, { score: 5 })],
  ['a malformed block before a sound one', `{"records": [oops]}\n${fenced(records('b1'))}`],
  ['a field that is given twice', '{"records": [{"session": "a"}], "records": []}'],
])('does not choose within %s', (_, reply) => {
  expect(findJson(reply, ['records', 'score'])).toHaveProperty('problem');
});
