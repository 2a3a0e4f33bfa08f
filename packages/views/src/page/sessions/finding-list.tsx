import { plural, words } from '../../format.js';
import type { FindingCounts, FindingRow, SessionsView } from '../../wire.js';
import { Empty, Moment } from '../components/basics.js';
import type { Filter } from '../components/filters.js';
import { RowList } from '../components/row-list.js';
import type { Field } from '../components/table.js';
import { linkTo, usePlace } from '../shell/place.js';
import { FindingBadges, KeyHelp, MarkButtons } from './triage/marks.js';
import { Run, ZONE } from './view-context.js';

/** A finding's title, which opens it, with its mark and its first quote. */
export function FindingLink({ finding }: { finding: FindingRow }) {
  const { id, title, quote } = finding;
  return (
    <>
      <a class="finding-link" data-id={id} href={linkTo({ ...usePlace(), finding: id })}>
        {title || id}
      </a>{' '}
      <FindingBadges finding={finding} />
      <q class="excerpt">{quote}</q>
    </>
  );
}

const MARK_FIELD: Field<FindingRow> = { title: 'Mark', cell: (finding) => <MarkButtons finding={finding} /> };

const FIELDS: Field<FindingRow>[] = [
  { title: 'Finding', kind: 'prose', cell: (finding) => <FindingLink finding={finding} /> },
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
        To judge new sessions as they end: <Run words="hook install" />
      </Empty>
    );
  }
  return (
    <Empty title="No session has been judged yet">
      Run <Run words="judge" /> and this page fills in, or see a sample with <code>touchstone demo --web</code>
    </Empty>
  );
}

const MARKS = ['new', 'confirmed', 'dismissed'].map((mark) => [mark, words(mark)] as const);

export function FindingList({ view, counts }: { view: SessionsView; counts?: FindingCounts }) {
  const { project = '', day, mark } = usePlace();
  const { by_dimension = [], by_day = [] } = counts ?? {};
  const filters: Filter[] = [
    {
      name: 'dimension',
      label: 'Dimension',
      options: by_dimension.map(({ dimension }) => [dimension, words(dimension)]),
    },
    { name: 'day', label: 'Day', options: by_day.map((one) => [one.day, one.day] as const).reverse() },
    { name: 'mark', label: 'Mark', any: 'Not dismissed', options: MARKS },
  ];
  return (
    <RowList
      noun="findings"
      newest={view.findings}
      total={view.total + (mark === 'dismissed' ? view.dismissed : 0)}
      revision={view.revision}
      fields={view.writable ? [...FIELDS, MARK_FIELD] : FIELDS}
      filters={filters}
      scope={{ project, zone: day ? ZONE : '' }}
      hasHidden={view.dismissed > 0}
      help={<KeyHelp />}
      empty={<NoFindings view={view} />}
    />
  );
}
