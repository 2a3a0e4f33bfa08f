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
export { type Answer, combineAnswers } from './ask/answer.js';
export { answerLimits, answerPacket } from './ask/answer-packet.js';
export { answersPrompt, readQuestion } from './ask/answers-prompt.js';
export { type AskOptions, type AskResult, askLog } from './ask/ask-log.js';
export { type ReadingToAsk, readingsToAsk } from './ask/readings.js';
export type { Act, Candidate, ContextLine, Evidence, Expectation, Finding } from './findings/finding.js';
export { DIMENSIONS, type Dimension, isDimension, SEVERITIES, type Severity } from './findings/finding.js';
export { type Change, type Known, type Reconciled, reconcile } from './findings/reconcile.js';
export { addTally, emptyTally, modelFaults, type Tally } from './findings/tally.js';
export type { JudgeOptions, JudgeProgress, JudgeResult } from './library/judge-events.js';
export { judgeLog } from './library/judge-log.js';
export type { ChatMessage, ChatPart } from './library/judge-messages.js';
export { type JudgeMessagesOptions, judgeMessages } from './library/judge-messages.js';
export { type Refutation, type Refuted, toRefuted } from './review/review.js';
export {
  DEFAULT_BATCH_TOKENS,
  JudgeInputError,
  leastStageAOutput,
  outputTokens,
  overheadTokens,
  packetTokens,
  stageAOverheadTokens,
} from './stages/call-limits.js';
export { type BatchOptions, type BatchResult, judgeBatch, type ReadingDoubt } from './stages/judge-batch.js';
export { inLanguage } from './stages/language.js';
export { STAGE_A_PROMPT } from './stages/stage-a-prompt.js';
export { STAGE_B_PROMPT } from './stages/stage-b-prompt.js';
