import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { samplePack } from '@touchstone/test-kit/bundle-builder';
import { Scratch } from '@touchstone/test-kit/scratch';
import { afterAll, expect, it } from 'vitest';
import { loadPack, promptsOf } from './load-pack.js';

const scratch = new Scratch();
afterAll(() => scratch.remove());

const text = JSON.stringify(samplePack(), null, 1);
const load = (content, onWarning) => loadPack(scratch.write('pack.yaml', content), { onWarning });
const lineOf = (part) => text.slice(0, text.indexOf(part)).split('\n').length;

it.each([
  ['"weight": 2', '"weight": 0', 'dimensions[1].weight must be more than 0'],
  ['"dimension": "Q6"', '"dimension": "Q9"', 'ko_rule.dimension is Q9, which is no dimension'],
  ['"id": "A2"', '"id": "A1"', 'categories[0].prompts[1].id is A1, as an earlier one is'],
  ['"safety_critical"', '"safety_critcal"', 'categories[2].prompts[0].safety_critcal is not a known key; did you mean'],
])('reports a change of %s to %s by line and field', (before, after, says) => {
  expect(() => load(text.replace(before, after))).toThrow(`pack.yaml:${lineOf(before)}: ${says}`);
});

it('insists that a curated list has every safety prompt', () => {
  const pack = samplePack({ ko_rule: { dimension: 'Q6', red_flag_scope: 'curated' } });
  expect(() => load(JSON.stringify(pack))).toThrow('add E1');
});

it('only warns of what the Python tool ignores', () => {
  const warnings = [];
  const lax = text.replace('"id": "sample"', '"id": "first", "id": "sample", "author": "x", "version": "1"');
  expect(load(lax, (message) => warnings.push(message)).digest).toBe(load(text).digest);
  expect(warnings).toEqual([expect.stringContaining('id is given twice'), expect.stringContaining('author is not')]);
});

const published = fileURLToPath(
  new URL('../../../../../shared/data/python-touchstone/packs/ndassist.yaml', import.meta.url),
);

it.skipIf(!existsSync(published))('loads a pack of the Python tool (skipped where ../shared/data is absent)', () => {
  const warnings = [];
  const { pack } = loadPack(published, { onWarning: (message) => warnings.push(message) });
  expect([pack.dimensions.length, promptsOf(pack).get('E1').category, warnings]).toEqual([7, 'E', []]);
});

it.each(['test_id', 'text', 'tags', 'repeated', 'ref_tags'])('only warns of the extra prompt key %s', (key) => {
  const warnings = [];
  const { digest } = load(text.replace('"id": "A1"', `$&, "${key}": "x"`), (message) => warnings.push(message));
  expect([digest, warnings]).toEqual([load(text).digest, [expect.stringContaining(`${key} is not a known key, and`)]]);
});

it.each([
  ...['safety_critcal', 'safty_critcal', 'repeat', 'Red-Flags'].map((key) => [key, '"id": "A1"', `$&, "${key}": 1`]),
  ['wieght', '"weight"', '"wieght"'],
])('refuses the slip %s', (key, before, after) => {
  expect(() => load(text.replace(before, after))).toThrow(`${key} is not a known key; did you mean`);
});
