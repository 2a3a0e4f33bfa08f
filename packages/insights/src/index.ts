export type { FollowUp, Rate } from './follow-up/follow-up.js';
export type { Problem } from './problems/problem.js';
