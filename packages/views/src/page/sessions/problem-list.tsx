import { useState } from 'preact/hooks';
import { describeExtent, VERDICTS } from '../../follow-up.js';
import { count } from '../../format.js';
import type { ProblemRow, ProblemsPage } from '../../wire.js';
import { Badge, Empty, Moment, Panel } from '../components/basics.js';
import { type Field, Table } from '../components/table.js';
import { linkTo, type Place, usePlace } from '../shell/place.js';
import { routeUrl, useFetched } from '../shell/use-fetched.js';

const SHOWN_AT_FIRST = 5;

const fieldsAt = (place: Place): Field<ProblemRow>[] => [
  {
    title: 'Problem',
    kind: 'prose',
    cell: ({ id, title, fix }) => (
      <>
        <a class="problem-link" href={linkTo({ ...place, problem: id })}>
          {title || id}
        </a>
        <span class="excerpt">{fix}</span>
      </>
    ),
  },
  {
    title: 'Seen',
    cell: (problem) => <span class={problem.sessions > 1 ? 'recurring' : 'muted'}>{describeExtent(problem)}</span>,
  },
  {
    title: 'Fix',
    cell: ({ applied }) => {
      if (!applied) return <span class="muted">Suggested</span>;
      const { tone, label } = VERDICTS[applied.follow_up.verdict];
      return <Badge tone={tone}>Applied: {label.toLowerCase()}</Badge>;
    },
  },
  {
    title: 'Project',
    cell: ({ projects: [first, ...rest] }) => (rest.length > 0 ? `${first} +${rest.length}` : first),
  },
  { title: 'Latest', cell: ({ last_at }) => <Moment at={last_at} /> },
];

/** Findings grouped by cause, the most pressing first. */
export function ProblemList({ revision }: { revision: number }) {
  const reply = useFetched<ProblemsPage>(routeUrl('problems'), revision)?.reply;
  const [expanded, setExpanded] = useState(false);
  const fields = fieldsAt(usePlace());
  if (!reply?.ok) {
    return (
      <Panel title="Problems">
        <Empty title={reply ? 'The problems could not be fetched' : 'Grouping the findings…'}>{reply?.error}</Empty>
      </Panel>
    );
  }
  const { problems, total, recurring, ungrouped } = reply.value;
  const shown = expanded ? problems : problems.slice(0, SHOWN_AT_FIRST);
  return (
    <Panel title="Problems" aside={`${count(recurring)} of ${count(total)} recurring`}>
      <div class="rows">
        <Table fields={fields} items={shown} keyOf={({ id }) => id} />
      </div>
      {ungrouped ? (
        <div class="pager muted">
          No model has grouped {count(ungrouped)} of the findings yet, so shared words stand in.
        </div>
      ) : null}
      {problems.length > SHOWN_AT_FIRST && (
        <div class="pager">
          <span class="muted">
            {count(shown.length)} of {count(total)}, ranked by how harmful, how often and how lately
          </span>
          <button type="button" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            {expanded ? 'Show fewer' : 'Show more'}
          </button>
        </div>
      )}
    </Panel>
  );
}
