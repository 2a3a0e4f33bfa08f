import { useMemo } from 'preact/hooks';
import { plural, words } from '../../format.js';
import type { SessionsView } from '../../wire.js';
import { BarList } from '../components/bar-list.js';
import { Panel } from '../components/basics.js';
import { ColumnChart } from '../components/column-chart.js';
import { timeColumns } from './time-columns.js';

const PERIODS: Readonly<Record<number, string>> = { 1: 'a day', 7: 'a week' };

/** All stored findings by dimension, by project and over time. Each chart filters the list. */
export function Breakdowns({ view }: { view: SessionsView }) {
  const { days, columns } = useMemo(() => timeColumns(view.by_day), [view.by_day]);
  const dimensions = view.by_dimension.map(({ dimension, count }) => ({
    value: dimension,
    label: words(dimension),
    count,
  }));
  const projects = view.by_project.map(({ id, name, count }) => ({ value: id, label: name, count }));
  return (
    <div class="columns">
      <Panel title="By dimension" aside={plural(view.total, 'finding')}>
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
