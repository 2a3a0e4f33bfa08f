export { chooseRemedy, type Remedy, suggestRemedy } from './fixes/choose-remedy.js';
export { type FollowUp, type FollowUpOptions, followUp, type JudgedSession, type Rate } from './follow-up/follow-up.js';
export { findProblems, type ProblemScope } from './problems/find-problems.js';
export type { Problem } from './problems/problem.js';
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
