import { type Interval, wilsonInterval } from '@touchstone/statistics';

export type Share = readonly [successes: number, trials: number];

/** Newcombe's interval for the second share less the first, built from their Wilson intervals. */
export function differenceInterval(first: Share, second: Share): Interval {
  const [from, to] = [first[0] / first[1], second[0] / second[1]];
  const [fromLow, fromHigh] = wilsonInterval(...first);
  const [toLow, toHigh] = wilsonInterval(...second);
  return [to - from - Math.hypot(to - toLow, fromHigh - from), to - from + Math.hypot(toHigh - to, from - fromLow)];
}
