export type { AnswerCounts, AnsweredQuestion, AnswerGroup, AnswerKey, SessionAnswer } from '@touchstone/ask';
export type { Disagreement, LabelCalibration, MarkCounts, MarkPrecision } from '@touchstone/calibration';
export { type Check, describeCheck } from '@touchstone/checks';
export type {
  AppliedFix,
  Audit,
  AuditedRule,
  Example,
  Fix,
  FollowedCheck,
  FollowedChecks,
  Proposal,
  Proposed,
  Reach,
  RuleOffer,
  Sequel,
  TriedCheck,
  UserChange,
  UserFix,
} from '@touchstone/fixes';
export type { HookStatus } from '@touchstone/hook';
export type { ContextLine, Evidence, Expectation, Tally } from '@touchstone/judge';
export { type Mark, type SpendTotals, type StoredCall, type StoredFinding, UnknownIdError } from '@touchstone/ledger';
export { type ReplayCounts, replayModel } from '@touchstone/models';
export { EMPTY_PASS, type Estimate, type PassEvent, type PlannedPacket } from '@touchstone/pass';
export type {
  GroupingResult,
  GroupRates,
  ListedProblem,
  ProblemOverview,
  ProblemSummary,
  RateKey,
} from '@touchstone/problems';
export { countHeld, describeHeld, type HeldAgent, type ListedProject } from '@touchstone/projects';
export {
  type AnswerSide,
  awaitsJudge,
  type BundleCalibration,
  type Cell,
  type ComparedPair,
  type Comparison,
  type DifferingAnswer,
  describeEstimate,
  describeFinding,
  describeNotice,
  describeRun,
  describeSafety,
  type EvalOptions,
  type EvalResult,
  excerpt,
  failingGroups,
  figure,
  type Group,
  gateRefusals,
  groupName,
  isComplete,
  itemName,
  type JudgingFailure,
  type JudgingResult,
  type Language,
  type Master,
  type PlannedRequest,
  type Rating,
  type Scorecard,
  signed,
  WORDS,
} from '@touchstone/rubric';
export { type ScannedSession, SIGNAL_KINDS, type SignalCounts, type SignalKind, type Signals } from '@touchstone/scan';
export type { Measure, Proportion } from '@touchstone/statistics';
export type {
  SessionFinding,
  SessionFiring,
  SessionList,
  SessionPage,
  SessionRow,
  SessionStep,
} from '@touchstone/views';
export { describeRate, VERDICTS } from '@touchstone/views';
export type { AgentBacktest } from './agent/backtest.js';
export type { Habit, Lessons, OpenedHabit } from './agent/habits.js';
export type { AgentPage, AgentRequest, PageRequest } from './agent/serve.js';
export type { AgentsQuestion, AgentsRequest } from './agents-consent.js';
export type { AskPlan, AskRequest, AskResult } from './ask.js';
export type { BacktestedCheck, BacktestRequest, BacktestResult } from './backtest.js';
export type { CalibrateRequest } from './calibrate.js';
export type { ChecksChange, ChecksRequest } from './checks.js';
export type { Diagnosis } from './doctor.js';
export type { FindingInContext, FindingsRequest, FindingsResult, ForgetRequest, Forgettable } from './findings.js';
export type { FixRequest, FixResult, Undoing } from './fixes.js';
export type { HookTerms, InstallHookRequest } from './hook.js';
export type { ImportsQuestion, ImportsRequest } from './imports-consent.js';
export type { ModelChoice } from './judge/choose-model.js';
export { isIdle, type JudgeSelection } from './judge/idle.js';
export type { JudgedPass, JudgePlan, JudgeRequest, JudgeResult } from './judge/judge.js';
export type { CorrectedProblem, ProblemsResult, RegroupPlan, RegroupRequest } from './problems.js';
export type { ProposePlan, ProposeRequest } from './propose.js';
export type { RedactResult } from './redact.js';
export type { ReportRequest, ReportResult } from './report.js';
export type { BundleDryRun, BundlePlan, BundleRequest, JudgeBundleRequest, JudgeBundleResult } from './rubric.js';
export type { EnforceRequest, EnforceResult, RulesPlan, RulesRequest, RulesResult } from './rules.js';
export type { ScanRequest, ScanResult } from './scan.js';
export type { SendPlan, SendRequest, Sent } from './send.js';
export type { SessionRequest, SessionsRequest } from './sessions.js';
export type { Warns } from './set-up.js';
export type { BudgetTrouble, StatusResult } from './status.js';
export type { ExportRequest, ExportResult, ImportedFile, ImportResult, Teammate } from './team.js';
export { openTouchstone, type Touchstone, type TouchstoneOptions } from './touchstone.js';
export type { ViewName, ViewRequest } from './view/choose-view.js';
export type { OpenedView } from './view/view.js';
export { count, describeInstallation, describePause, describeScope, number, time } from './wording.js';
