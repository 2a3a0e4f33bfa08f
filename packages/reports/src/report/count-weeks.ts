import { localDay } from '@touchstone/views';
import type { Report, ReportWeek } from '@touchstone/views/report';

export interface CountedSession {
  /** NaN if the log does not say. */
  readonly startedAt: number;
  readonly findings: number;
}

const MOST_WEEKS = 52;

function mondayOf(time: number, weeksBack = 0): string {
  const date = new Date(time);
  date.setDate(date.getDate() - ((date.getDay() + 6) % 7) - 7 * weeksBack);
  return localDay(date.toISOString());
}

/** Findings per judged session, for each local week of the last year that has been judged. */
export function countWeeks(sessions: readonly CountedSession[]): Pick<Report, 'weeks' | 'sessionsNotCharted'> {
  const dated = sessions.filter(({ startedAt }) => !Number.isNaN(startedAt));
  const latest = dated.reduce((most, { startedAt }) => Math.max(most, startedAt), 0);
  const year = Array.from({ length: MOST_WEEKS }, (_, index) => mondayOf(latest, MOST_WEEKS - 1 - index));
  const counts = new Map(year.map((monday) => [monday, { sessions: 0, findings: 0 }]));
  let charted = 0;
  for (const { startedAt, findings } of dated) {
    const week = counts.get(mondayOf(startedAt));
    if (!week) continue;
    week.sessions += 1;
    week.findings += findings;
    charted += 1;
  }
  const weeks: ReportWeek[] = [];
  for (const [monday, week] of counts) {
    if (week.sessions > 0) weeks.push({ monday, ...week, rate: week.findings / week.sessions });
    else if (weeks.length > 0) weeks.push({ monday, ...week, rate: null });
  }
  return { weeks, sessionsNotCharted: sessions.length - charted };
}
