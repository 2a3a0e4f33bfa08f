import { MIN_BATCH_TOKENS } from '@touchstone/batcher';
import { leastStageAOutput, stageAOverheadTokens } from '@touchstone/judge';
import { createModel, type JudgeConfig, type Model, mostPromptTokens } from '@touchstone/models';
import { reviewHeadroom, stageBHeadroom } from './budget-gate.js';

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
