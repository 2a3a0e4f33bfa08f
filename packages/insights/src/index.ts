// Deprecated: import each name from the package that it comes from. Programs written against these keep working.
export {
  type ComparedSession,
  type Disagreement,
  type LabelAgreement,
  labelAgreement,
  type MarkCounts,
  type MarkPrecision,
  markPrecision,
  readLabels,
  type SessionLabel,
} from '@touchstone/calibration';
export type { PastSession } from '@touchstone/fixes';
export {
  type Backtest,
  backtest,
  chooseRemedy,
  type Example,
  type FollowUp,
  type FollowUpOptions,
  followUp,
  type Incident,
  isInPlace,
  type JudgedSession,
  makeReceipt,
  ProjectFiles,
  placeIn,
  type Rate,
  type Receipt,
  type Remedy,
  readIncidents,
  readInstructions,
  receiptSchema,
  stageRemedy,
  storedIncident,
  suggestRemedy,
  undoReceipt,
  unifiedDiff,
} from '@touchstone/fixes';
export type { Problem } from '@touchstone/problems';
export { findProblems, Grouper, type Outline, Outliner, type ProblemScope, rankProblems } from '@touchstone/problems';
export {
  SIGNAL_KINDS,
  type Signal,
  type SignalCounts,
  SignalDetector,
  type SignalExample,
  type SignalKind,
  type Signals,
  SignalTally,
} from '@touchstone/scan';
