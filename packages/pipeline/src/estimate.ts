import { overheadTokens } from '@touchstone/judge';
import { costOf, type Price } from '@touchstone/models';

/** About what judging would take. The later calls depend on what stage A finds, so this is no bound. */
export interface Estimate {
  readonly sessions: number;
  readonly batches: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Null when the model has no price. */
  readonly costUsd: number | null;
}

/** The size of one log's unread part. */
export interface Size {
  /** Windows that need a call. */
  readonly windows: number;
  readonly tokens: number;
}

const STAGE_B_SHARE = 0.15;
const OUTPUT_TOKENS_PER_WINDOW = 500;
const REVIEW_SHARE = 0.55;
const REVIEW_OUTPUT_TOKENS_PER_WINDOW = 200;

/** `jobs` are groups of logs that share a batch, or single logs of several windows. */
export function estimate(jobs: readonly (readonly Size[])[], price: Price | undefined, verify = false): Estimate {
  const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
  const logs = jobs.flat().filter(({ windows }) => windows > 0);
  const batches = sum(jobs.map((job) => job.reduce((most, { windows }) => Math.max(most, windows), 0)));
  const overhead = batches > 0 ? (verify ? 3 : 2) * batches * overheadTokens() : 0;
  const usage = {
    inputTokens: Math.round(
      sum(logs.map(({ tokens }) => tokens)) * (1 + STAGE_B_SHARE + (verify ? REVIEW_SHARE : 0)) + overhead,
    ),
    outputTokens:
      sum(logs.map(({ windows }) => windows)) *
      (OUTPUT_TOKENS_PER_WINDOW + (verify ? REVIEW_OUTPUT_TOKENS_PER_WINDOW : 0)),
  };
  return { sessions: logs.length, batches, ...usage, costUsd: costOf(price, usage) };
}
