import { QueryError } from '../live/live-view.js';
import type { FindingCounts } from '../wire.js';
import type { FindingEntry } from './sessions-source.js';

/** Gives the calendar day of an ISO time, which is empty if the time cannot be read. */
export type DayOf = (at: string) => string;

const twoDigits = (value: number): string => String(value).padStart(2, '0');

export function localDay(at: string): string {
  const date = new Date(at);
  if (Number.isNaN(date.getTime())) return '';
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

/** No zone's day begins within a quarter of an hour, so each is worked out once. */
const QUARTER_MS = 15 * 60_000;

/** Days in a named time zone. */
export function daysIn(timeZone: string): DayOf {
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  } catch {
    throw new QueryError('zone must name a time zone, such as Europe/Berlin.');
  }
  const days = new Map<number, string>([[Number.NaN, '']]);
  return (at) => {
    const quarter = Math.floor(Date.parse(at) / QUARTER_MS);
    const day = days.get(quarter) ?? format.format(quarter * QUARTER_MS).replace(/(\d+)\/(\d+)\/(\d+)/, '$3-$1-$2');
    days.set(quarter, day);
    return day;
  };
}

/** Largest first. */
function tally(entries: readonly FindingEntry[], keyOf: (entry: FindingEntry) => string): [string, number][] {
  const counts = new Map<string, number>();
  for (const key of entries.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts].sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1));
}

export function countFindings(entries: readonly FindingEntry[], dayOf: DayOf = localDay): FindingCounts {
  const names = new Map(entries.map(({ project }) => [project.id, project.name]));
  return {
    total: entries.length,
    by_dimension: tally(entries, ({ dimension }) => dimension).map(([dimension, count]) => ({ dimension, count })),
    by_project: tally(entries, ({ project }) => project.id).map(([id, count]) => ({
      id,
      name: names.get(id) ?? '',
      count,
    })),
    by_day: tally(entries, ({ at }) => dayOf(at))
      .flatMap(([day, count]) => (day ? { day, count } : []))
      .sort((a, b) => (a.day < b.day ? -1 : 1)),
  };
}
