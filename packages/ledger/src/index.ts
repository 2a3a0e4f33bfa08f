export type { NewAnswer, StoredAnswer } from './findings/answers.js';
export type { FindingFilter, Mark, StoredFinding } from './findings/findings.js';
export type { StoredFix } from './findings/fixes.js';
export type { FindingBrief, ImportedHabit, Placement, ProblemBooks, StoredProblem } from './findings/problems.js';
export { redactBookmark, redactCursor, redactFinding, redactProject, redactSource } from './findings/stored-text.js';
export { LeaseHeldError, LeaseLostError } from './lease.js';
export { Ledger } from './ledger.js';
export type { LogFileIdentity, LogIdentity, WindowCommit } from './logs/commit-window.js';
export type {
  Bookmark,
  Cursor,
  EventOwner,
  JudgedSession,
  StoredLog,
  StoredProject,
  StoredSession,
  StoredSource,
} from './logs/logs.js';
export {
  type FileStamp,
  type Forgotten,
  hashPath,
  hasUngrouped,
  type PassedOverLog,
  type PassedOverLogs,
  readPassedOver,
  readSettledLogs,
} from './logs/settled-logs.js';
export type { ForgetTarget } from './projects/forget.js';
export type { ProjectChange, ProjectFact, ProjectLink, ProjectMemory } from './projects/projects.js';
export { type Budget, BudgetError } from './runs/reservation.js';
export { ForgottenError, type Run, type RunOptions } from './runs/run.js';
export { type SpendTotals, type StoredCall, type StoredRun, startOfToday } from './runs/spending.js';
export type { Doubt, Doubts, Health, Notices, Pause, StoredUserFix } from './store/state.js';
export { StoreError, UnknownIdError } from './store/store-error.js';
export { type FindingFacts, StoreReader } from './store-reader.js';
export type { Teammate } from './team/people.js';
export type { DeliveredPart, Delivery, Receipt } from './team/team.js';
