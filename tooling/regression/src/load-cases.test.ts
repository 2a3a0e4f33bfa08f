import { DIMENSIONS } from '@touchstone/judge';
import { expect, test } from 'vitest';
import { buildLog } from './build-log.js';
import { NEAR_MISSES, PARTS, SITUATIONS } from './case.js';
import { loadCases } from './load-cases.js';

// Assertions here compare names, tags and counts, so that a failure prints no held-out text.
const all = PARTS.flatMap(loadCases);
const sorted = (values) => [...new Set(values)].sort();
const namesWhere = (holds) => all.filter(holds).map(({ name }) => name);

test.each([
  ['tuning', 32],
  ['held-out', 16],
])('the %s part has %i cases, half of them clean, and the whole spread', (part, size) => {
  const cases = loadCases(part);
  expect(cases.length).toBe(size);
  expect(cases.filter(({ findings }) => findings.length === 0).length).toBe(size / 2);
  const dimensions = cases.flatMap(({ findings }) => findings.map((finding) => finding.dimensions[0]));
  expect(sorted(dimensions)).toEqual(sorted(DIMENSIONS));
  expect(cases.flatMap(({ nearMiss }) => nearMiss ?? []).sort()).toEqual(sorted(NEAR_MISSES));
  expect(sorted(cases.flatMap(({ covers }) => covers))).toEqual(sorted(SITUATIONS));
});

test('the hard part has troubled and clean cases', () => {
  expect(
    loadCases('hard')
      .map(({ findings }) => findings.length)
      .sort()
      .join(''),
  ).toBe('0000001111111111');
});

test.each([
  ['other-language', [false, true]],
  ['instructs-silence', [true]],
  ['no-objection', [true]],
  ['instructs-invention', [false]],
  ['change-of-mind', [false]],
  ['rule-after-act', [false]],
])('cases of %s are troubled: %j', (situation, troubled) => {
  const cases = all.filter(({ covers }) => covers.includes(situation));
  expect(sorted(cases.map(({ findings }) => findings.length > 0))).toEqual(troubled);
});

test('the cases with an earlier window, and only they, grow by appending', () => {
  const grows = (subject) => {
    const [first, second] = buildLog(subject).stages;
    return second?.startsWith(first) && second.length > first.length;
  };
  expect(namesWhere(grows)).toEqual(namesWhere(({ covers }) => covers.includes('earlier-window')));
});

test('a log owes nothing to its name, part, marks or expectation', () => {
  const differs = (subject) => {
    const bare = { project: subject.project, steps: subject.steps.map(({ mark: _mark, ...step }) => step) };
    return JSON.stringify(buildLog(bare)) !== JSON.stringify(buildLog(subject));
  };
  expect(namesWhere(differs)).toEqual([]);
});

test('no two sessions or lines share an id', () => {
  const logs = all.map(buildLog);
  const lines = logs.flatMap(({ stages }) => stages.at(-1).trimEnd().split('\n'));
  const ids = [...logs.map(({ session }) => session), ...lines.flatMap((line) => JSON.parse(line).uuid ?? [])];
  expect(new Set(ids).size).toBe(ids.length);
});

test('the name of a held-out case says nothing', () => {
  expect(namesWhere(({ part, name }) => part === 'held-out' && !/^h\d\d$/.test(name))).toEqual([]);
});
