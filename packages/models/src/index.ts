export { type CallOptions, callModel } from './call/call-model.js';
export type { ChatAnswer } from './chat/chat-stream.js';
export { type Chat, type ChatRequest, openChat } from './chat/open-chat.js';
export { checkModel, type ModelCheck } from './config/check-model.js';
export { createModel, describeModel, type ModelDescription } from './config/create-model.js';
export { type KeySources, keySources } from './config/endpoint.js';
export { type Backend, type JudgeConfig, judgeConfigSchema, type ModelOptions } from './config/judge-config.js';
export { PRICES_AS_OF } from './cost/list-price.js';
export {
  type CallMeter,
  type CallOutcome,
  type CallTicket,
  costOf,
  estimateTokens,
  mostPromptTokens,
  type PlannedCall,
  type Spend,
} from './cost/spend.js';
export type { Model, ModelReply, ModelRequest, Price, ReplayCounts, Usage } from './model.js';
export {
  isModelError,
  ModelConfigError,
  ModelError,
  type ModelErrorDetails,
  type ModelErrorKind,
} from './model-error.js';
export { staleStages } from './replay/recording-folder.js';
export { offlineModel, recordingModel, replayModel } from './replay/replay-models.js';
