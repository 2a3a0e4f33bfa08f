import { batchTokensOf, MIN_BATCH_TOKENS, type Sized } from '@touchstone/batcher';
import { leastStageAOutput, overheadTokens, stageAOverheadTokens } from '@touchstone/judge';
import { costOf, createModel, type JudgeConfig, type Model, mostPromptTokens, type Price } from '@touchstone/models';
import { reviewHeadroom, stageBHeadroom } from './budget-gate.js';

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
export interface Size extends Sized {
  /** Windows that need a call. */
  readonly windows: number;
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
      sum(jobs.map(batchTokensOf)) * (1 + STAGE_B_SHARE + (verify ? REVIEW_SHARE : 0)) + overhead,
    ),
    outputTokens:
      sum(logs.map(({ windows }) => windows)) *
      (OUTPUT_TOKENS_PER_WINDOW + (verify ? REVIEW_OUTPUT_TOKENS_PER_WINDOW : 0)),
  };
  return { sessions: logs.length, batches, ...usage, costUsd: costOf(price, usage) };
}

/** The largest batch for a day's budget. One that is most of it would never fit beside its reply. */
export function affordableBatch(dailyTokens: number): number {
  return Math.max(MIN_BATCH_TOKENS, Math.floor(dailyTokens / 4));
}

/** What the batcher's sizes assume. */
const BYTES_PER_TOKEN = 3;

/** The daily budget that the smallest batch needs. A test holds it to what `callModel` really books. */
export function leastDailyTokens(model: Pick<Model, 'thinkingTokens'>, verify = false): number {
  const ceiling = {
    inputTokens: mostPromptTokens(stageAOverheadTokens() * BYTES_PER_TOKEN, MIN_BATCH_TOKENS * BYTES_PER_TOKEN),
    outputTokens: leastStageAOutput(MIN_BATCH_TOKENS, model),
  };
  const held = stageBHeadroom(ceiling);
  const review = verify ? reviewHeadroom(ceiling) : 0;
  return (
    Math.ceil((ceiling.inputTokens + ceiling.outputTokens + held.inputTokens + held.outputTokens + review) / 100) * 100
  );
}

/** A model that cannot be made is another check's business. */
function modelOf(judge: JudgeConfig): Pick<Model, 'thinkingTokens'> {
  try {
    return createModel(judge);
  } catch {
    return {};
  }
}

/** Says so, with the remedy, if a whole day's budget cannot hold the smallest batch. */
export function dailyBudgetProblem(settings: {
  readonly dailyTokens: number;
  readonly judge: JudgeConfig;
  readonly verify?: boolean;
}): string | undefined {
  const { dailyTokens, judge, verify } = settings;
  if (dailyTokens >= leastDailyTokens({ thinkingTokens: Number.POSITIVE_INFINITY }, verify)) return undefined;
  const least = leastDailyTokens(modelOf(judge), verify);
  if (dailyTokens >= least) return undefined;
  return `A daily budget of ${dailyTokens.toLocaleString('en-US')} tokens is too small for even the smallest batch: raise daily_tokens in config.yaml to at least ${least.toLocaleString('en-US')}.`;
}
