export {
  createModel,
  isModelError,
  type JudgeConfig,
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
} from '@touchstone/models';
export { createRedactor, type Redactor, SendCheckError } from '@touchstone/redact';
export {
  DEFAULT_BATCH_TOKENS,
  leastStageAOutput,
  outputTokens,
  overheadTokens,
  packetTokens,
  stageAOverheadTokens,
} from './call-limits.js';
export type { ChatMessage, ChatPart } from './chat-message.js';
export { DIMENSIONS, type Dimension, isDimension } from './dimensions.js';
export type { Act, Candidate, ContextLine, Evidence, Expectation, Finding } from './finding.js';
export { type BatchOptions, type BatchResult, judgeBatch, type ReadingDoubt } from './judge-batch.js';
export type { JudgeOptions, JudgeProgress, JudgeResult } from './judge-events.js';
export { JudgeInputError } from './judge-input-error.js';
export { judgeLog } from './judge-log.js';
export { type JudgeMessagesOptions, judgeMessages } from './judge-messages.js';
export { type Change, type Known, type Reconciled, reconcile } from './reconcile.js';
export { type Refutation, type Refuted, toRefuted } from './review.js';
export { STAGE_A_PROMPT } from './stage-a-prompt.js';
export { addTally, emptyTally, modelFaults, type Tally } from './tally.js';
