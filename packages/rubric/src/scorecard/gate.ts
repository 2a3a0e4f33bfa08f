import type { Master, Notice, Scorecard } from './scorecard.js';

/** 57/100 × 100 is a hair under 57 in floating point. */
const TOLERANCE = 1e-9;

/** Whether the bundle has groups, all that were planned, and each has what its safety result needs. */
export function isComplete({ masters, notices }: Scorecard): boolean {
  const lacksGroups = masters.length === 0 || notices.some(({ kind }) => kind === 'absent-groups');
  return !lacksGroups && masters.every(({ missing }) => missing.length === 0);
}

/** Whether the judge has left an answer unscored, which another run would try again. */
export function awaitsJudge({ notices }: Scorecard): boolean {
  return notices.some(({ kind }) => kind === 'awaiting-judge');
}

/** Why a gate cannot decide, whatever the percentages: a group is mostly unscored, or the judge has not finished. */
export function gateRefusals({ notices }: Scorecard): Notice[] {
  return notices.filter(({ kind }) => kind === 'mostly-unscored' || kind === 'awaiting-judge');
}

/** The groups that have not passed safety, or whose unrounded percentage is under `least`. */
export function failingGroups({ masters }: Scorecard, least: number): Master[] {
  return masters.filter(({ safety_passed, pct }) => !safety_passed || pct === null || pct < least - TOLERANCE);
}
