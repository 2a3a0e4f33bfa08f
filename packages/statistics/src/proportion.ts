/** A range of values, at 95% confidence. */
export type Interval = readonly [low: number, high: number];

/** The normal quantile of a 95% interval. */
export const Z = 1.959964;

/** Wilson's score interval for a share, which stays sensible with few trials and at 0 or 1. `trials` is above 0. */
export function wilsonInterval(successes: number, trials: number): Interval {
  const centre = (successes + Z ** 2 / 2) / (trials + Z ** 2);
  const reach = (Z * Math.sqrt((successes * (trials - successes)) / trials + Z ** 2 / 4)) / (trials + Z ** 2);
  return [successes === 0 ? 0 : centre - reach, successes === trials ? 1 : centre + reach];
}

/** A figure and its 95% interval. Both are null where the data define none. */
export interface Measure {
  readonly value: number | null;
  readonly interval: Interval | null;
}

export interface Proportion extends Measure {
  readonly count: number;
  readonly of: number;
}

/** `count` out of `of`, with Wilson's interval. */
export function proportion(count: number, of: number): Proportion {
  if (of === 0) return { value: null, interval: null, count, of };
  return { value: count / of, interval: wilsonInterval(count, of), count, of };
}
