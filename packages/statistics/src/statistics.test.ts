import { expect, it } from 'vitest';
import { confusion, kappa, proportion } from './index.js';

const near = (value, low, high) => ({
  value: expect.closeTo(value, 3),
  interval: [expect.closeTo(low, 3), expect.closeTo(high, 3)],
});
const NONE = { value: null, interval: null };

function square(...cells) {
  const size = Math.sqrt(cells.length);
  return Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
}

it('gives Wilson intervals, at the ends too', () => {
  expect(proportion(81, 263)).toMatchObject(near(0.308, 0.2553, 0.3662));
  expect(proportion(0, 20)).toMatchObject(near(0, 0, 0.1611));
  expect(proportion(20, 20)).toMatchObject(near(1, 0.8389, 1));
  expect(proportion(0, 0)).toMatchObject(NONE);
});

it("matches statsmodels' cohens_kappa, plain and weighted", () => {
  expect(kappa(square(20, 5, 10, 15))).toEqual(near(0.4, 0.1511, 0.6489));
  const scores = square(5, 2, 0, 0, 0, 1, 6, 3, 0, 1, 0, 2, 9, 4, 0, 0, 1, 3, 12, 2, 1, 0, 0, 4, 8);
  expect(kappa(scores, 'quadratic')).toEqual(near(0.7524, 0.5755, 0.9293));
});

it('claims no certainty where the large-sample variance is zero', () => {
  expect(kappa(square(10, 0, 0, 10))).toEqual(near(1, 0.6777, 1));
  expect(kappa(square(0, 10, 10, 0))).toEqual(near(-1, -1, -0.6777));
  expect(kappa(square(0, 10, 0, 10))).toEqual(near(0, -0.4014, 0.4014));
});

it('has no kappa without cases, or when chance explains everything', () => {
  expect([kappa(square(0, 0, 0, 0)), kappa(square(7, 0, 0, 0))]).toEqual([NONE, NONE]);
});

it('tells a miss from a false alarm', () => {
  const { counts, recall, flaggedAgreement } = confusion([
    [true, true],
    [true, false],
    [true, false],
    [false, true],
  ]);
  expect(counts).toEqual({ truePositive: 1, falsePositive: 1, falseNegative: 2, trueNegative: 0 });
  expect([recall.value, flaggedAgreement.value]).toEqual([1 / 3, 1 / 2]);
});
