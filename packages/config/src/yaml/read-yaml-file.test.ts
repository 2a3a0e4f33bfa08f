import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { refusal, scratch } from '../__fixtures__/scratch.js';
import { readYamlFile } from './read-yaml-file.js';

const schema = z
  .strictObject({
    version: z.string(),
    max_tokens: z.number().int().min(1),
    strict: z.boolean(),
    level: z.enum(['low', 'high']),
    server: z.strictObject({ api_key: z.string() }),
    prompts: z.array(z.union([z.string(), z.strictObject({ text: z.string() })])),
  })
  .partial();
const read = (text, shape = schema) => readYamlFile(join(scratch({ 'a.yaml': text }), 'a.yaml'), shape);
const mistakes = (text, shape = schema) => refusal(() => read(text, shape)).replace(/^.*(?=a\.yaml)/gm, '');

test('takes values that have only one reading', () => {
  expect(read('version: 1.10\nmax_tokens: "2_000"\nstrict: No\nlevel: HIGH\nserver:\nprompts: hello')).toEqual({
    version: '1.10',
    max_tokens: 2000,
    strict: false,
    level: 'high',
    prompts: ['hello'],
  });
  expect(read('# nothing yet\n')).toEqual({});
});

test('reports every mistake with its line and field', () => {
  expect(mistakes('level: medium\n\nmax_tokens: 1,5\nprompts:\n  - fine\n  - txet: hello\n').split('\n')).toEqual([
    'a.yaml:1: level must be one of low, high.',
    'a.yaml:3: max_tokens must be a number, in digits with no unit or comma.',
    'a.yaml:6: prompts[1].text is missing; add it.',
    'a.yaml:6: prompts[1].txet is not a known key; did you mean text?',
  ]);
});

test.each([
  ['max_tokns: 1', ':1: max_tokns is not a known key; did you mean max_tokens?'],
  ['maxTokens: 1', ':1: maxTokens is not a known key; did you mean max_tokens?'],
  ['MAX_TOKENS: 1', ':1: MAX_TOKENS is not a known key; did you mean max_tokens?'],
  ['api_key: x', 'did you mean api_key, indented under server?'],
  ['server:\n  api_key: x\n  level: low', ':3: server.level is not a known key; move it to the top level'],
  ['colour: red', 'use one of version, max_tokens'],
  ['server:\n\tapi_key: x', ':2: YAML does not allow tabs'],
  ['level: low\nlevel: high', ':2: level is given twice'],
  ['level: low\nversion: "C:\\data"', ':2: a backslash'],
  ['level: low\n---\nlevel: high', ':2: a second YAML document'],
  ['```yaml\nlevel: low\n```', ':1: this line is a Markdown code fence'],
  ['level:\u00a0low\nstrict: true', ':1: this line holds a non-breaking space'],
  ['- one', ':1: the top level must be a mapping'],
  ['prompts: &a [*a]', ':1: an alias refers to its own parent'],
  ['['.repeat(20_000), 'too deep'],
])('explains mistake %#', (text, message) => {
  expect(mistakes(text)).toContain(message);
});

test('allows aliases and merges, within bounds', () => {
  expect(read('a: &a {x: 1}\nb: {<<: *a, y: 2}', z.any()).b).toEqual({ x: 1, y: 2 });
  const uses = (count) => `a: &a x\nb: [${Array(count).fill('*a')}]`;
  expect(read(uses(1000), z.any()).b).toHaveLength(1000);
  expect(mistakes(uses(1001))).toContain('over 1000 aliases');
  const levels = Array.from({ length: 12 }, (_, at) => `k${at + 1}: &k${at + 1} [${Array(9).fill(`*k${at}`)}]`);
  expect(mistakes(`k0: &k0 x\n${levels.join('\n')}`)).toContain('aliases expand too far');
});

test('refuses a file over 8 MiB', () => {
  expect(mistakes('#'.repeat(8 * 1024 * 1024 + 1))).toContain('limit of 8 MiB');
});

test('no error repeats a key, wherever it was pasted', () => {
  const key = `sk-${'Zq7'.repeat(12)}`;
  const marks = [...'\n\t"\'*&!|>[]{}%@\\,', ': ', '- ', '? ', '\n  ', '<<: ', 'level: ', 'server:\n  ', 'prompts: '];
  const parts = fc.array(fc.oneof(fc.constant(key), fc.constantFrom(...marks)), { maxLength: 8 });
  fc.assert(
    fc.property(parts, (pieces) => {
      expect(mistakes(`max_tokens: 0\n${pieces.join('')}`)).not.toContain('Zq7');
    }),
    { seed: 1, numRuns: 400 },
  );
});
