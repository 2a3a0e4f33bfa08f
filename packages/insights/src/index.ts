export { type FollowUp, type FollowUpOptions, followUp, type JudgedSession, type Rate } from './follow-up/follow-up.js';
export { findProblems, type ProblemScope } from './problems/find-problems.js';
export type { Problem } from './problems/problem.js';
