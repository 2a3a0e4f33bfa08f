import { expect, test } from 'vitest';
import { pairedDifference } from '../statistics/estimate.js';
import { describeEstimate, describeFinding, describeRun, signed } from './describe.js';

const scores = (list) => new Map(list.map((score, index) => [`P${index}`, [score]]));
const told = (first, second, lang) => {
  const difference = pairedDifference(scores(first), scores(second));
  return `${describeEstimate(difference, signed)}, ${describeFinding(difference, lang)}`;
};

test('an interval that is shown agrees with the finding beside it', () => {
  const careful = [5, 5, 5, 5, 4, 5];
  expect(told([5, 3, 2, 1, 3, 1], careful, 'en')).toBe(
    '+2.33, too few prompts to tell: 5 of 6 differ, and ruling out chance takes at least 6',
  );
  expect(told(careful, [5, 3, 2, 1, 3, 1], 'de')).toMatch(/^-2\.33, zu wenige Prompts für eine Aussage: 5 von 6 /);
  expect(told([4, 3, 2, 1, 3, 1], careful, 'en')).toMatch(
    /^\+2\.50 \[\+.*\], distinguishable from noise \(6 prompts\)$/,
  );
  expect(told(careful, careful, 'en')).toBe('0.00 [-0.43, +0.43], not distinguishable from noise (6 prompts)');
});

test('a date or host that the bundle does not record is left out', () => {
  const run = { pack: { id: 'shop', version: 1 }, date: '', host: {}, judged: true, judges: ['Claude'] };
  const labels = (scorecard) => describeRun(scorecard, 'en').map(([label]) => label);
  expect(labels(run)).toEqual(['Pack', 'Judge']);
  expect(labels({ ...run, date: '2026-03-01', host: { chip: 'M4' } })).toEqual(['Pack', 'Date', 'Host', 'Judge']);
});
