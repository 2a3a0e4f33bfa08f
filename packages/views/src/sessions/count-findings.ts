import type { SessionsView } from '../wire.js';
import type { FindingEntry } from './sessions-source.js';

export interface DatedEntry extends FindingEntry {
  /** Empty if the log's time cannot be read. */
  readonly day: string;
}

const twoDigits = (value: number): string => String(value).padStart(2, '0');

export function localDay(at: string): string {
  const date = new Date(at);
  if (Number.isNaN(date.getTime())) return '';
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

/** Largest first. */
function tally(entries: readonly DatedEntry[], keyOf: (entry: DatedEntry) => string): [string, number][] {
  const counts = new Map<string, number>();
  for (const entry of entries) counts.set(keyOf(entry), (counts.get(keyOf(entry)) ?? 0) + 1);
  return [...counts].sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1));
}

export function countFindings(
  entries: readonly DatedEntry[],
): Pick<SessionsView, 'total' | 'by_dimension' | 'by_project' | 'by_day'> {
  const names = new Map(entries.map(({ project }) => [project.id, project.name]));
  return {
    total: entries.length,
    by_dimension: tally(entries, ({ dimension }) => dimension).map(([dimension, count]) => ({ dimension, count })),
    by_project: tally(entries, ({ project }) => project.id).map(([id, count]) => ({
      id,
      name: names.get(id) ?? '',
      count,
    })),
    by_day: tally(entries, ({ day }) => day)
      .flatMap(([day, count]) => (day ? { day, count } : []))
      .sort((a, b) => (a.day < b.day ? -1 : 1)),
  };
}
