import { count, plural } from './format.js';

/** The share of judged sessions in which a problem occurred, with its 95% interval. Both are null with no sessions. */
export interface SessionRate {
  readonly sessions: number;
  readonly affected: number;
  readonly rate: number | null;
  readonly interval: readonly [low: number, high: number] | null;
}

/** Whether an applied fix has helped. */
export interface FollowUp {
  readonly before: SessionRate;
  readonly after: SessionRate;
  readonly verdict: 'too-early' | 'better' | 'no-change' | 'worse';
}

export const VERDICTS = {
  'too-early': { label: 'Too early to tell', tone: 'plain' },
  better: { label: 'Better', tone: 'good' },
  'no-change': { label: 'No clear change', tone: 'warn' },
  worse: { label: 'Worse', tone: 'bad' },
} as const satisfies Record<FollowUp['verdict'], object>;

/** Stands in the place of a verdict. */
export const TAKEN_OUT = {
  label: 'Taken out',
  tone: 'warn',
  note: 'Part or all of this fix has since been taken out by hand, so it is not followed up.',
} as const;

const share = (rate: number): string => (rate > 0 && rate < 0.005 ? 'under 1%' : `${Math.round(rate * 100)}%`);

/** "3 of 10 sessions, 30% (11% to 60%)". */
export function describeRate({ sessions, affected, rate, interval }: SessionRate): string {
  if (rate === null || !interval) return 'no judged session';
  return `${count(affected)} of ${plural(sessions, 'session')}, ${share(rate)} (${interval.map(share).join(' to ')})`;
}

/** How often a problem occurred. One incident is not made to sound like a pattern. */
export function describeExtent({ incidents, sessions }: { incidents: number; sessions: number }): string {
  if (incidents === 1) return 'One incident';
  return `${plural(incidents, 'incident')} in ${sessions === 1 ? 'one session' : plural(sessions, 'session')}`;
}

export interface Trend {
  readonly direction: 'rising' | 'falling' | 'unclear';
  /** A problem's sessions in the earlier and the later half of those that were judged. */
  readonly earlier: number;
  readonly later: number;
}

export const JOINED_BY_WORDS =
  'Different people’s habits are joined by their titles and shared words, so one habit may be listed twice.';
