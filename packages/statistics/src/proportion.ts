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

export type Share = readonly [successes: number, trials: number];

/** Newcombe's interval for the second share less the first, built from their Wilson intervals. */
export function differenceInterval(first: Share, second: Share): Interval {
  const [from, to] = [first[0] / first[1], second[0] / second[1]];
  const [fromLow, fromHigh] = wilsonInterval(...first);
  const [toLow, toHigh] = wilsonInterval(...second);
  return [to - from - Math.hypot(to - toLow, fromHigh - from), to - from + Math.hypot(toHigh - to, from - fromLow)];
}

/** Fisher's exact test: the two-sided chance of shares at least this far apart, were there one rate behind both. */
export function fisherTest([firstHits, firstTrials]: Share, [secondHits, secondTrials]: Share): number {
  const hits = firstHits + secondHits;
  const [least, most] = [Math.max(0, hits - secondTrials), Math.min(hits, firstTrials)];
  // Logarithms of the hypergeometric terms, each from the one before: the terms themselves would overflow.
  const logs = [0];
  for (let count = least; count < most; count++) {
    const ratio = ((firstTrials - count) * (hits - count)) / ((count + 1) * (secondTrials - hits + count + 1));
    logs.push((logs.at(-1) ?? 0) + Math.log(ratio));
  }
  const peak = logs.reduce((a, b) => Math.max(a, b));
  const mass = (terms: readonly number[]): number => terms.reduce((sum, log) => sum + Math.exp(log - peak), 0);
  const observed = (logs[firstHits - least] ?? 0) + 1e-7;
  return mass(logs.filter((log) => log <= observed)) / mass(logs);
}
