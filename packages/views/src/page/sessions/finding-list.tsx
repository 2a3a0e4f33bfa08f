import { plural, words } from '../../format.js';
import type { FindingRow, SessionsView } from '../../wire.js';
import { Badge, Empty, Moment } from '../components/basics.js';
import type { Filter } from '../components/filters.js';
import { RowList } from '../components/row-list.js';
import type { Field } from '../components/table.js';
import { linkTo, type Place, usePlace } from '../shell/place.js';

const fieldsAt = (place: Place): Field<FindingRow>[] => [
  {
    title: 'Finding',
    kind: 'prose',
    cell: ({ id, title, quote, mark, person }) => (
      <>
        <a class="finding-link" href={linkTo({ ...place, finding: id })}>
          {title || id}
        </a>{' '}
        {mark === 'confirmed' && <Badge tone="good">Confirmed</Badge>}
        {person && <Badge tone="plain">From {person}</Badge>}
        <q class="excerpt">{quote}</q>
      </>
    ),
  },
  { title: 'Dimension', cell: ({ dimension }) => <span class="tag">{words(dimension)}</span> },
  { title: 'Project', cell: ({ project }) => project.name },
  { title: 'When', cell: ({ at }) => <Moment at={at} /> },
];

function NoFindings({ view: { pass, sessions_judged, dismissed } }: { view: SessionsView }) {
  if (pass?.running) return <Empty title="No findings yet">Each one appears here once it has passed the gates.</Empty>;
  if (sessions_judged > 0) {
    return (
      <Empty title={`No findings in ${plural(sessions_judged, 'session')}`}>
        {dismissed > 0 && `That leaves out ${plural(dismissed, 'dismissed finding')}. `}
        To judge new sessions as they end: <code>touchstone hook install</code>
      </Empty>
    );
  }
  return (
    <Empty title="No session has been judged yet">
      Run <code>touchstone judge</code> and this page fills in, or see a sample with <code>touchstone demo --web</code>
    </Empty>
  );
}

export function FindingList({ view }: { view: SessionsView }) {
  const filters: Filter[] = [
    {
      name: 'dimension',
      label: 'Dimension',
      options: view.by_dimension.map(({ dimension }) => [dimension, words(dimension)]),
    },
    { name: 'project', label: 'Project', options: view.by_project.map(({ id, name }) => [id, name]) },
    { name: 'day', label: 'Day', options: view.by_day.map(({ day }) => [day, day] as const).reverse() },
  ];
  return (
    <RowList
      noun="findings"
      newest={view.findings}
      total={view.total}
      revision={view.revision}
      fields={fieldsAt(usePlace())}
      filters={filters}
      empty={<NoFindings view={view} />}
    />
  );
}
