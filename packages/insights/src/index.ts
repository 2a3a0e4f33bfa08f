export { type Backtest, backtest, type Example } from './backtest/backtest.js';
export { readIncidents, storedIncident } from './backtest/read-incidents.js';
export type { PastSession } from './backtest/turns.js';
export {
  type ComparedSession,
  type Disagreement,
  type LabelAgreement,
  labelAgreement,
} from './calibrate/label-agreement.js';
export { type MarkCounts, type MarkPrecision, markPrecision } from './calibrate/mark-precision.js';
export { readLabels, type SessionLabel } from './calibrate/read-labels.js';
export { chooseRemedy, type Remedy, suggestRemedy } from './fixes/choose-remedy.js';
export { type Incident, placeIn } from './fixes/incident.js';
export { ProjectFiles } from './fixes/project-files.js';
export { readInstructions } from './fixes/read-instructions.js';
export { isInPlace, makeReceipt, type Receipt, receiptSchema, undoReceipt } from './fixes/receipt.js';
export { stageRemedy } from './fixes/stage-remedy.js';
export { unifiedDiff } from './fixes/unified-diff.js';
export { type FollowUp, type FollowUpOptions, followUp, type JudgedSession, type Rate } from './follow-up/follow-up.js';
export { findProblems } from './problems/find-problems.js';
export { Grouper } from './problems/grouper.js';
export { type Outline, Outliner } from './problems/outline.js';
export type { Problem } from './problems/problem.js';
export { type ProblemScope, rankProblems } from './problems/rank-problems.js';
export {
  SIGNAL_KINDS,
  type Signal,
  type SignalCounts,
  type SignalExample,
  type SignalKind,
  type Signals,
} from './signals/signal.js';
export { SignalDetector } from './signals/signal-detector.js';
export { SignalTally } from './signals/signal-tally.js';
