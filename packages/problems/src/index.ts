export * from './asker.js';
export { markFindings, mergeProblems, moveFinding, renameProblem } from './correct.js';
export { describeProblem } from './describe-problem.js';
export { getProblem, resolveGroup, resolveProblem } from './get-problem.js';
export type { ProblemStore } from './grouping.js';
export { Grouping, readWhole } from './grouping.js';
export {
  type GroupingOptions,
  type GroupingPlan,
  type GroupingResult,
  groupFindings,
  planGrouping,
  rehearseGrouping,
} from './habits/group-findings.js';
export { HABITS_PROMPT } from './habits/prompt.js';
export type { ProblemFilter, ProblemOverview } from './list-problems.js';
export { listProblems, scopeOf, summariseProblems } from './list-problems.js';
export type { Problem } from './problem.js';
export type { ProblemScope } from './rank-problems.js';
export { findProblems, rankProblems } from './rank-problems.js';
export { type GroupRates, type RateKey, Sessions, type Spread } from './rates.js';
export type { ListedProblem, ProblemSummary } from './redact-problem.js';
export { summariseProblem } from './redact-problem.js';
export { Grouper } from './words/grouper.js';
export type { Outline } from './words/outline.js';
export { Outliner } from './words/outline.js';
export { Terms } from './words/terms.js';
