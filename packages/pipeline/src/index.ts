export { allJudged } from './all-judged.js';
export { calibrateLabels, calibrateMarks, type LabelCalibration } from './calibrate/calibrate-sessions.js';
export { dailyBudgetProblem } from './daily-budget-problem.js';
export type { Estimate } from './estimate.js';
export type { LogSelection, UnreadLog } from './find-unread.js';
export { type AppliedFix, describeFix } from './fixes/follow-fixes.js';
export { type Fix, type FixOptions, type FixPlan, planFix } from './fixes/plan-fix.js';
export { planUndo, type UndoPlan } from './fixes/plan-undo.js';
export { type NamedTarget, resolveForgetTarget } from './forget.js';
export { activePause, HOW_TO_RESUME } from './health-watch.js';
export { type StoreSourceOptions, storeSource } from './monitor/store-source.js';
export { describeOwnFault, isOwnFault } from './own-fault.js';
export { PassInputError } from './pass-input-error.js';
export type { PassEvent, PassOptions, PassResult, SetAside, Stop } from './pass-types.js';
export { type Plan, type PlanOptions, planPass } from './plan-pass.js';
export { type PlannedPacket, plannedPackets } from './planned-packets.js';
export { getProblem } from './problems/get-problem.js';
export { listProblems, type ProblemFilter, type ProblemOverview, summariseProblems } from './problems/list-problems.js';
export type { ListedProblem, ProblemSummary } from './problems/redact-problem.js';
export type { Binding, ConsentOptions } from './projects/left-out.js';
export {
  type ListedProject,
  listProjects,
  mergeProjects,
  type ProjectOptions,
  releaseProjects,
  unmergeProject,
} from './projects/manage-projects.js';
export { projectLabels } from './projects/project-labels.js';
export { requireProject, resolveProjects } from './projects/require-project.js';
export { surveyStoredProjects } from './projects/survey.js';
export { type UnmatchedExclusions, unmatchedExclusions } from './projects/unmatched-exclusions.js';
export { describeWithheld, type WithheldLog } from './projects/withheld.js';
export { budgetStopToday, readStatus, type Status, setAsideSessions } from './read-status.js';
export { buildReport, type ReportOptions } from './report/build-report.js';
export { EMPTY_PASS, requirePrice, runPass } from './run-pass.js';
export type { ScannedSession } from './scan/scan-file.js';
export type { ScanThreads } from './scan/scan-pool.js';
export { serveScans } from './scan/serve-scans.js';
export { type Scan, type ScanOptions, scanLogs } from './scan-logs.js';
export { redactFinding } from './stored-text.js';
export { doubtedSessions } from './warnings/pass-warnings.js';
