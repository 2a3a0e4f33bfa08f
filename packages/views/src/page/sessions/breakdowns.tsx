import { useMemo } from 'preact/hooks';
import { count, day, plural, words } from '../../format.js';
import type { FindingCounts, SessionsView } from '../../wire.js';
import { Bar, Panel } from '../components/basics.js';
import { ColumnChart } from '../components/column-chart.js';
import { changeFilters, usePlace } from '../shell/place.js';

import { routeUrl, useFetched } from '../shell/use-fetched.js';
import { ZONE } from './view-context.js';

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
    const within = known.filter(({ at }) => at >= start && at < start + days);
    const description = days === 1 ? day(value) : `${value} to ${dateOf(start + days - 1)}`;
    return { value, label: day(value), description, count: within.reduce((sum, entry) => sum + entry.count, 0) };
  });
  return { days, columns };
}

interface BarListProps {
  items: readonly { readonly value: string; readonly label: string; readonly count: number }[];
  /** The filter that a click sets to the item's value. */
  filter: string;
}

/** A horizontal bar chart whose rows filter the list. */
function BarList({ items, filter }: BarListProps) {
  const chosen = usePlace()[filter];
  const largest = items.reduce((most, item) => Math.max(most, item.count), 0);
  return (
    <ul class="bar-list">
      {items.map(({ value, label, count: amount }) => (
        <li key={value}>
          <button
            type="button"
            title={label}
            aria-pressed={value === chosen}
            onClick={() => changeFilters({ [filter]: value === chosen ? '' : value })}
          >
            <span class="clipped">{label}</span>
            <Bar value={amount} of={largest} />
            <span class="number">{count(amount)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

const PERIODS: Readonly<Record<number, string>> = { 1: 'a day', 7: 'a week' };

/** The findings of the chosen project, by the browser's own days. */
export function useCounts({ revision }: SessionsView): FindingCounts | undefined {
  const reply = useFetched<FindingCounts>(
    routeUrl('counts', { project: usePlace().project, zone: ZONE }),
    revision,
  )?.reply;
  return reply?.ok ? reply.value : undefined;
}

/** The chosen project's findings by dimension and over time, and all by project. Each chart filters the list. */
export function Breakdowns({ view, counts }: { view: SessionsView; counts: FindingCounts }) {
  const { days, columns } = useMemo(() => timeColumns(counts.by_day), [counts.by_day]);
  const dimensions = counts.by_dimension.map(({ dimension, count }) => ({
    value: dimension,
    label: words(dimension),
    count,
  }));
  const projects = view.by_project.map(({ id, name, count }) => ({ value: id, label: name, count }));
  return (
    <div class="columns">
      <Panel title="By dimension" aside={plural(counts.total, 'finding')}>
        <BarList items={dimensions} filter="dimension" />
      </Panel>
      <Panel title="By project" aside={`${plural(view.sessions_judged, 'session')} judged`}>
        <BarList items={projects} filter="project" />
      </Panel>
      <Panel title="Over time" aside={`findings ${PERIODS[days] ?? `per ${days / 7} weeks`}`}>
        <div class="panel-body spread at-foot">
          <ColumnChart columns={columns} filter={days === 1 ? 'day' : undefined} height={132} />
        </div>
      </Panel>
    </div>
  );
}
