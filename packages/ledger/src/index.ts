export type { LogFileIdentity, LogIdentity, WindowCommit } from './commit-window.js';
export { type FindingFilter, type Mark, type StoredFinding, UnknownIdError } from './findings.js';
export type { StoredFix } from './fixes.js';
export type { ForgetTarget, Forgotten } from './forget.js';
export { hashPath } from './hash-path.js';
export { LeaseHeldError, LeaseLostError } from './lease.js';
export { Ledger } from './ledger.js';
export type {
  Bookmark,
  Cursor,
  EventOwner,
  StoredLog,
  StoredProject,
  StoredSession,
  StoredSource,
} from './logs.js';
export type { ProjectChange, ProjectFact, ProjectLink, ProjectMemory } from './projects.js';
export { type Budget, BudgetError } from './reservation.js';
export { ForgottenError, type Run, type RunOptions } from './run.js';
export {
  type FileStamp,
  type PassedOverLog,
  type PassedOverLogs,
  readPassedOver,
  readSettledLogs,
} from './settled-logs.js';
export { type SpendTotals, type StoredCall, type StoredRun, startOfToday } from './spending.js';
export type { Doubt, Doubts, Health, Notices, Pause } from './state.js';
export { StoreError } from './store-error.js';
export { type FindingFacts, StoreReader } from './store-reader.js';
export { redactBookmark, redactFinding, redactProject, redactSource } from './stored-text.js';
