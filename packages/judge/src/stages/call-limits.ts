import { MIN_BATCH_TOKENS, textTokens } from '@touchstone/batcher';
import type { Model } from '@touchstone/models';
import { z } from 'zod';
import { STAGE_A_WIRE, STAGE_B_WIRE } from './replies.js';
import { STAGE_A_PROMPT } from './stage-a-prompt.js';
import { STAGE_B_PROMPT } from './stage-b-prompt.js';

/** The judge was given something that it cannot work with. The message says what to change. */
export class JudgeInputError extends Error {
  override readonly name = 'JudgeInputError';
  readonly fault = 'input';
}

export const DEFAULT_BATCH_TOKENS = 60_000;
const MAX_OUTPUT_TOKENS = 8192;
const MAX_LABELS = 12;
const LABEL_TOKENS = 300;
const LEAST_RECORDS_TOKENS = 500;
const LEAST_THINKING_TOKENS = 1500;

/** What a call carries beside its packet. */
export function fixedTokens(prompt: string, schema: z.ZodType): number {
  return textTokens(prompt + JSON.stringify(z.toJSONSchema(schema)));
}

/** What a stage A call carries beside its packet: the prompt and the reply's schema. */
export function stageAOverheadTokens(): number {
  return fixedTokens(STAGE_A_PROMPT, STAGE_A_WIRE);
}

/** The most that a call of either stage carries beside its packet. */
export function overheadTokens(): number {
  return Math.max(stageAOverheadTokens(), fixedTokens(STAGE_B_PROMPT, STAGE_B_WIRE));
}

/** The limit on a reply. It takes no more than a quarter of a small context. */
export function outputTokens(contextTokens: number = Number.POSITIVE_INFINITY): number {
  return Math.min(MAX_OUTPUT_TOKENS, Math.floor(contextTokens / 4));
}

function leastThinking({ thinkingTokens = 0 }: Pick<Model, 'thinkingTokens'>): number {
  return Math.min(thinkingTokens, LEAST_THINKING_TOKENS);
}

/** The lowest output limit at which stage A is worth paying for. A longer packet may hold more to report. */
export function leastStageAOutput(packetTokens: number, model: Pick<Model, 'thinkingTokens'>): number {
  return LEAST_RECORDS_TOKENS + Math.ceil(packetTokens / 20) + leastThinking(model);
}

/** The lowest output limit at which stage B is worth paying for. */
export function leastStageBOutput(records: number, model: Pick<Model, 'thinkingTokens'>): number {
  return ((records + 1) * LABEL_TOKENS) / 2 + leastThinking(model);
}

/** More labels than this in one reply risk its being cut off. */
export function labelsPerReply(contextTokens?: number): number {
  return Math.max(1, Math.min(MAX_LABELS, Math.floor(outputTokens(contextTokens) / LABEL_TOKENS)));
}

export function requireBatchSize(batchTokens: number): void {
  if (!(batchTokens >= MIN_BATCH_TOKENS)) {
    throw new JudgeInputError(`A batch of ${batchTokens} tokens is too small: use at least ${MIN_BATCH_TOKENS}.`);
  }
}

/** The size of a packet: `batchTokens`, or less if that is what leaves the prompt and the reply room in the context. */
export function packetTokens(batchTokens: number, contextTokens: number = Number.POSITIVE_INFINITY): number {
  requireBatchSize(batchTokens);
  const room = contextTokens - outputTokens(contextTokens) - overheadTokens();
  if (room >= MIN_BATCH_TOKENS) return Math.min(batchTokens, room);
  const needed = Math.ceil(((MIN_BATCH_TOKENS + overheadTokens()) * 4) / 3) + 1;
  throw new JudgeInputError(
    `A context of ${contextTokens} tokens cannot hold the judge's prompt: give the model at least ${needed}, and set context_tokens to match.`,
  );
}
