import { type Interval, wilsonInterval } from './proportion.js';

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
