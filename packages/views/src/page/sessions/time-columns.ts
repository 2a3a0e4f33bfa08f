import { day } from '../../format.js';
import type { SessionsView } from '../../wire.js';

const DAY_MS = 86_400_000;
const FEWEST = 14;
const MOST = 45;

interface TimeColumns {
  /** How many days each column covers: one, or whole weeks. */
  readonly days: number;
  readonly columns: readonly { value: string; label: string; description: string; count: number }[];
}

/** Lays the days with findings on an even axis that ends with the latest, so that quiet days show as gaps. */
export function timeColumns(byDay: SessionsView['by_day']): TimeColumns {
  const known = byDay
    .map(({ day: date, count }) => ({ at: Date.parse(date) / DAY_MS, count }))
    .filter(({ at }) => Number.isFinite(at));
  const [first, last] = [known[0], known.at(-1)];
  if (!first || !last) return { days: 1, columns: [] };
  const span = Math.max(FEWEST, last.at - first.at + 1);
  const days = span <= MOST ? 1 : 7 * Math.ceil(span / MOST / 7);
  const length = Math.ceil(span / days);
  const dateOf = (at: number): string => new Date(at * DAY_MS).toISOString().slice(0, 10);

  const columns = Array.from({ length }, (_, index) => {
    const start = last.at + 1 - (length - index) * days;
    const value = dateOf(start);
    const count = known.reduce(
      (sum, entry) => sum + (entry.at >= start && entry.at < start + days ? entry.count : 0),
      0,
    );
    return {
      value,
      label: day(value),
      description: days === 1 ? day(value) : `${value} to ${dateOf(start + days - 1)}`,
      count,
    };
  });
  return { days, columns };
}
