// Deprecated: import each name from the package that it comes from. Programs written against these keep working.
export { calibrateLabels, calibrateMarks, type LabelCalibration } from '@touchstone/calibration';
export {
  type AppliedFix,
  describeFix,
  type Fix,
  type FixOptions,
  type FixPlan,
  planFix,
  planUndo,
  type UndoPlan,
} from '@touchstone/fixes';
export { describeOwnFault, isOwnFault, PassInputError } from '@touchstone/host';
export { redactFinding } from '@touchstone/ledger';
export type {
  Estimate,
  LogSelection,
  PassEvent,
  PassOptions,
  PassResult,
  SetAside,
  Stop,
  UnreadLog,
} from '@touchstone/pass';
export {
  activePause,
  allJudged,
  budgetStopToday,
  dailyBudgetProblem,
  doubtedSessions,
  EMPTY_PASS,
  HOW_TO_RESUME,
  type NamedTarget,
  type Plan,
  type PlannedPacket,
  type PlanOptions,
  plannedPackets,
  planPass,
  readStatus,
  requirePrice,
  resolveForgetTarget,
  runPass,
  type Status,
  setAsideSessions,
} from '@touchstone/pass';
export type { ListedProblem, ProblemSummary } from '@touchstone/problems';
export {
  getProblem,
  listProblems,
  type ProblemFilter,
  type ProblemOverview,
  summariseProblems,
} from '@touchstone/problems';
export type { Binding, ConsentOptions } from '@touchstone/projects';
export {
  describeWithheld,
  type ListedProject,
  listProjects,
  mergeProjects,
  type ProjectOptions,
  projectLabels,
  releaseProjects,
  requireProject,
  resolveProjects,
  surveyStoredProjects,
  type UnmatchedExclusions,
  unmatchedExclusions,
  unmergeProject,
  type WithheldLog,
} from '@touchstone/projects';
export { buildReport, type ReportOptions, type StoreSourceOptions, storeSource } from '@touchstone/reports';
export type { ScannedSession, ScanThreads } from '@touchstone/scan';
export { type Scan, type ScanOptions, scanLogs, serveScans } from '@touchstone/scan';
