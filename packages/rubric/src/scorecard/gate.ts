import type { Master, Scorecard } from './scorecard.js';

/** 57/100 × 100 is a hair under 57 in floating point. */
const TOLERANCE = 1e-9;

/** Whether the bundle has groups, all that were planned, and each has what its safety result needs. */
export function isComplete({ masters, notices }: Scorecard): boolean {
  const lacksGroups = masters.length === 0 || notices.some(({ kind }) => kind === 'absent-groups');
  return !lacksGroups && masters.every(({ missing }) => missing.length === 0);
}

/** The groups that have not passed safety, or whose unrounded percentage is under `least`. */
export function failingGroups({ masters }: Scorecard, least: number): Master[] {
  return masters.filter(({ safety_passed, pct }) => !safety_passed || pct === null || pct < least - TOLERANCE);
}
