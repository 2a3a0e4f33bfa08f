export { isInside, realOrGiven } from '@touchstone/host';
export { type ChatContext, chatEvents } from './agents/chat/chat-events.js';
export { cleanUpPeriod } from './agents/claude-code/clean-up.js';
export { logKey, readLog, readUnredacted, SOURCES, sourceOf } from './agents/sources.js';
export {
  type DiscoverOptions,
  defaultLogFolders,
  discoverLogs,
  isOwnCall,
  listedSize,
} from './discovery/discover-logs.js';
export { identifyLog, peekLog, unreadableReason, unrecognisedAmong } from './discovery/identify-log.js';
export type * from './events.js';
export { isCompressed, logSize } from './files/decompress.js';
export { LogPathError } from './files/walk-files.js';
export { type InstructionOptions, loadInstructions } from './instructions/load-instructions.js';
export { PastFiles } from './instructions/past-files.js';
export { positionHolds } from './lines/line-source.js';
export { projectIdOf, projectOf, type Whereabouts, whereIs } from './projects/project-of.js';
export { checkoutOf, normaliseRemote, originOf, type Repository } from './projects/repository.js';
export { knowingOwner } from './records/call-text.js';
export type { MachineOptions, SessionSource } from './source.js';
export * from './types.js';
