import { fixed } from '@touchstone/views';
import { describe, expect, it } from 'vitest';
import { criticalT, meanScore, pairedDifference } from './estimate.js';
import { quantile } from './summaries.js';

const prompts = (...scores: (number | number[])[]) => new Map(scores.map((one, index) => [`P${index}`, [one].flat()]));
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 8));

describe('fixed', () => {
  it.each([
    [81.25, 1, '81.2'],
    [88.75, 1, '88.8'],
    [3.125, 2, '3.12'],
    [-0.375, 2, '-0.38'],
    [2.5, 0, '2'],
    [3.5, 0, '4'],
    [2.675, 2, '2.67'],
    [0.45, 1, '0.5'],
    [-0.001, 2, '0.00'],
  ])('prints %d to %d digits as %s', (value, digits, text) => expect(fixed(value, digits)).toBe(text));
});

it('interpolates quantiles over what was measured', () => {
  expect(quantile([4, Number.NaN, 1, null, 2, 3], 0.95)).toBeCloseTo(3.85);
  expect(quantile([Number.NaN], 0.5)).toBeNull();
});

describe('against SciPy 1.17', () => {
  it('t.ppf(0.975)', () => {
    expect([1, 2, 3, 4, 9, 23, 100, 5000].map(criticalT)).toEqual(
      near(12.706204736, 4.30265273, 3.182446305, 2.776445105, 2.262157163, 2.06865761, 1.983971519, 1.960438552),
    );
  });

  it('ttest_1samp and ttest_rel', () => {
    const [first, second] = [prompts(5, 4, 3, 3, 1, 2, 4, 5), prompts(5, 5, 5, 4, 3, 3, 4, 5)];
    expect(meanScore(first).interval).toEqual(near(2.197977888, 4.552022112));
    expect(pairedDifference(first, second).interval).toEqual(near(0.177321346, 1.572678654));
  });

  it('t.interval on the sandwich estimator, with uneven repeats', () => {
    expect(meanScore(prompts([5, 5, 4], 3, [2, 3], 4, 4, 3, 2)).interval).toEqual(near(2.332897431, 4.667102569));
  });
});

describe('meanScore', () => {
  it('gains no confidence from repeats that say the same', () => {
    const scores = [2, 3, 3, 4, 4, 3];
    const { interval } = meanScore(prompts(...scores.map((score) => Array(10).fill(score))));
    expect(interval).toEqual(near(...(meanScore(prompts(...scores)).interval ?? [])));
  });

  it('has no interval for no prompt or one', () => {
    expect(meanScore(prompts())).toEqual({ mean: null, interval: null, prompts: 0 });
    expect(meanScore(prompts([3, 4, 5]))).toEqual({ mean: 4, interval: null, prompts: 1 });
  });

  it('keeps a width when all scores are equal, within the scale', () => {
    expect(meanScore(prompts(5, 5, 5, 5)).interval).toEqual(near(5 - 3.182446305 / Math.sqrt(48), 5));
  });
});

describe('pairedDifference', () => {
  const steady = (count: number, score: number) => prompts(...Array(count).fill(score));

  it('uses only the prompts that both have', () => {
    expect(pairedDifference(prompts([1, 3], 5), prompts(4))).toMatchObject({ mean: 2, prompts: 1, interval: null });
    expect(pairedDifference(prompts(3), prompts())).toMatchObject({ mean: null, distinguishable: false });
  });

  it('needs six differing prompts and an interval clear of zero', () => {
    expect(pairedDifference(steady(6, 4), steady(6, 3)).distinguishable).toBe(true);
    expect(pairedDifference(steady(5, 4), steady(5, 3)).distinguishable).toBe(false);
    expect(pairedDifference(steady(30, 4), steady(30, 4)).distinguishable).toBe(false);
    expect(pairedDifference(steady(6, 3), prompts(4, 2, 4, 2, 4, 4)).distinguishable).toBe(false);
  });
});
