import { type Interval, wilsonInterval } from './wilson-interval.js';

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
