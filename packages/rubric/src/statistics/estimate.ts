import { mean, sum } from './summaries.js';

const CONFIDENCE = 0.95;
const known = new Map<number, number>();

/** P(|T| < √freedom × tan(angle)), which is a finite series for whole degrees of freedom. */
function centralMass(angle: number, freedom: number): number {
  const odd = freedom % 2;
  const cosine = Math.cos(angle);
  let [term, series] = [odd ? cosine : 1, 0];
  for (let power = odd; power <= freedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

/** The two-sided 95% point of Student's t, for one or more whole degrees of freedom. */
export function criticalT(freedom: number): number {
  const cached = known.get(freedom);
  if (cached !== undefined) return cached;
  let [low, high] = [0, Math.PI / 2];
  for (let step = 0; step < 50; step++) {
    const middle = (low + high) / 2;
    if (centralMass(middle, freedom) < CONFIDENCE) low = middle;
    else high = middle;
  }
  const value = Math.sqrt(freedom) * Math.tan(low);
  known.set(freedom, value);
  return value;
}

/** A mean with its 95% interval. */
export interface Estimate {
  /** Null without a prompt. */
  readonly mean: number | null;
  /** Null with fewer than two prompts. */
  readonly interval: readonly [low: number, high: number] | null;
  readonly prompts: number;
}

/** The second group's score less the first's, over the prompts on which both were scored. */
export interface Difference extends Estimate {
  /** The prompts on which the two differ at all. */
  readonly differing: number;
  readonly distinguishable: boolean;
}

/** The scores of each prompt's repeats, by prompt id. */
export type ScoresByPrompt = ReadonlyMap<string, readonly number[]>;

/** What rounding to a whole score adds. As a floor, it keeps a few equal scores from passing for certainty. */
const ROUNDING_VARIANCE = 1 / 12;

/** Five prompts all lean one way by chance once in 16 times, which is more than 5%. */
export const FEWEST_DIFFERING = 6;

function estimate(
  clusters: readonly (readonly number[])[],
  leastVariance: number,
  [lowest, highest]: readonly [number, number],
): Estimate {
  const [values, prompts] = [clusters.flat(), clusters.length];
  const centre = mean(values);
  if (centre === null || prompts < 2) return { mean: centre, interval: null, prompts };
  const squares = sum(clusters.map((cluster) => (sum(cluster) - centre * cluster.length) ** 2));
  const variance = Math.max((squares / values.length ** 2) * (prompts / (prompts - 1)), leastVariance / prompts);
  const margin = criticalT(prompts - 1) * Math.sqrt(variance);
  return { mean: centre, interval: [Math.max(lowest, centre - margin), Math.min(highest, centre + margin)], prompts };
}

/** The mean of all scores. Its interval takes the prompt, not the repeat, as the independent unit. */
export function meanScore(scores: ScoresByPrompt): Estimate {
  return estimate([...scores.values()], ROUNDING_VARIANCE, [1, 5]);
}

/** Averages each prompt's repeats, then pairs the two groups by prompt. */
export function pairedDifference(first: ScoresByPrompt, second: ScoresByPrompt): Difference {
  const differences = [...first].flatMap(([prompt, scores]) => {
    const [from, to] = [mean(scores), mean(second.get(prompt) ?? [])];
    return from === null || to === null ? [] : [to - from];
  });
  const clusters = differences.map((difference) => [difference]);
  const result = estimate(clusters, 2 * ROUNDING_VARIANCE, [-4, 4]);
  const differing = differences.filter((difference) => difference !== 0).length;
  const [low, high] = result.interval ?? [0, 0];
  return { ...result, differing, distinguishable: differing >= FEWEST_DIFFERING && (low > 0 || high < 0) };
}
