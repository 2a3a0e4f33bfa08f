import { expect, it } from 'vitest';
import { differenceInterval, fisherTest } from './proportion.js';

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 3));

it('gives the intervals of worked examples', () => {
  expect(differenceInterval([48, 80], [56, 70])).toEqual(near(0.0524, 0.3339));
});

it('gives exact two-sided chances, for large counts too', () => {
  expect(fisherTest([3, 4], [1, 4])).toBeCloseTo(34 / 70);
  expect(fisherTest([5, 5], [0, 5])).toBeCloseTo(2 / 252, 6);
  expect(fisherTest([5000, 50_000], [5000, 50_000])).toBeCloseTo(1);
});
