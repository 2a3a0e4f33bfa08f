export { isInside, realOrGiven } from '@touchstone/host';
export { type ChatContext, chatEvents } from './chat/chat-events.js';
export { checkoutOf } from './checkout-of.js';
export { cleanUpPeriod } from './claude-code/clean-up.js';
export { type DiscoverOptions, defaultLogFolders, discoverLogs, type LogFile } from './discover-logs.js';
export { LogPathError } from './errors.js';
export type {
  Action,
  CallEvent,
  Channel,
  InstructionEvent,
  MessageEvent,
  NoticeEvent,
  PersonEvent,
  PlanEvent,
  ResultEvent,
  SessionEvent,
} from './events.js';
export { identifyLog, unreadableReason, unrecognisedAmong } from './identify-log.js';
export { type InstructionOptions, loadInstructions } from './load-instructions.js';
export { isCompressed, logKey } from './log-key.js';
export { logSize } from './log-size.js';
export type { MachineOptions } from './machine.js';
export { isOwnCall } from './own-call.js';
export { peekLog } from './peek-log.js';
export { positionHolds } from './position-holds.js';
export { projectIdOf, projectOf, type Whereabouts, whereIs } from './project-of.js';
export { readLog } from './read-log.js';
export { normaliseRemote, originOf, type Repository } from './repository.js';
export type { Agent, LogChunk, LogCounts, LogInfo, LogLine, Project, ReadOptions, ReadPosition } from './types.js';
