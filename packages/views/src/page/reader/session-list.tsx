import { count, plural } from '../../format.js';
import { searchWords } from '../../live/page-of.js';
import { type SessionList as Listed, PAGE_OF, type SessionRow } from '../../reader/session-wire.js';
import { Badge, Empty, Moment, Panel } from '../components/basics.js';
import { Filters } from '../components/filters.js';
import { Pager } from '../components/pager.js';
import { Prose } from '../components/prose.js';
import { type Field, Table } from '../components/table.js';
import { Run } from '../sessions/view-context.js';
import { linkTo, type Place, usePlace } from '../shell/place.js';
import { routeUrl } from '../shell/use-fetched.js';
import { useUnfinished } from '../shell/use-unfinished.js';
import { Marked } from './marked.js';

export function titleOf({ title, id }: SessionRow): string {
  return title || `Session ${id.slice(0, 8)}`;
}

export function Standing({ judged, findings, log, person }: SessionRow) {
  return (
    <span class="standing">
      {findings > 0 && <Badge tone="warn">{plural(findings, 'finding')}</Badge>}
      {findings === 0 && <span class="muted">{judged ? 'No findings' : 'Not judged'}</span>}
      {log !== 'here' && <Badge tone="plain">{log === 'gone' ? 'Log gone' : `From ${person}`}</Badge>}
    </span>
  );
}

/** The words of a search may be in different steps, so the reader looks for the one that the excerpt shows. */
function wordFound({ excerpt = '' }: SessionRow, place: Place): string {
  const word = searchWords(place).find((one) => excerpt.toLowerCase().includes(one)) ?? '';
  return word.includes(' ') ? `"${word}"` : word;
}

const fieldsFor = (place: Place): Field<SessionRow>[] => [
  {
    title: 'Session',
    kind: 'prose',
    cell: (row) => (
      <>
        <a class="session-link" href={linkTo({ ...place, session: row.id, find: wordFound(row, place) })}>
          <Prose text={titleOf(row)} />
        </a>
        {row.excerpt && (
          <p class="muted">
            <Marked text={row.excerpt} words={searchWords(place)} />
          </p>
        )}
      </>
    ),
  },
  { title: 'Findings', cell: (row) => <Standing {...row} /> },
  { title: 'Project', cell: ({ project }) => project.name },
  { title: 'Agent', cell: ({ agent }) => <span class="muted">{agent}</span> },
  { title: 'Last active', cell: ({ startedAt, lastActiveAt: at = startedAt }) => at && <Moment at={at} /> },
];

export function SessionList({ revision }: { revision: number }) {
  const place = usePlace();
  const { q = '', project = '', agent = '', findings = '', page } = place;
  const url = routeUrl('sessions', { q, project, agent, findings, page });
  const fetched = useUnfinished<Listed>(url, revision, ({ unsearched }) => unsearched > 0);
  const reply = fetched?.reply;
  const list = reply?.ok ? reply.value : undefined;
  if (list?.known === 0)
    return (
      <Panel title="Sessions">
        <Empty title="No session was found">
          <Run words="doctor" /> says where logs are looked for.
        </Empty>
      </Panel>
    );
  const found = list && `${list.total === list.known ? '' : `${count(list.total)} of `}${count(list.known)}`;
  const aside = list?.unsearched ? `${found} so far, with ${count(list.unsearched)} still to search` : found;
  return (
    <Panel title="Sessions" aside={<span role="status">{aside}</span>}>
      <Filters
        noun="sessions"
        query={{ q, project, agent, findings }}
        filters={[
          { name: 'project', label: 'Project', options: (list?.projects ?? []).map(({ id, name }) => [id, name]) },
          { name: 'agent', label: 'Agent', options: (list?.agents ?? []).map((name) => [name, name]) },
          { name: 'findings', label: 'With findings' },
        ]}
      />
      <div class="rows" aria-busy={fetched?.url !== url}>
        {reply?.ok === false && <Empty title="The sessions cannot be listed">{reply.error}</Empty>}
        {(!reply || (list?.total === 0 && list.unsearched > 0)) && <Empty title="Reading the logs…" />}
        {list?.total === 0 && list.unsearched === 0 && (
          <Empty title="No sessions match">
            Search looks at what was said, and at commands and paths. Try fewer words, or clear the filters.
          </Empty>
        )}
        {list && list.sessions.length > 0 && (
          <Table fields={fieldsFor(place)} items={list.sessions} keyOf={({ id }) => id} />
        )}
      </div>
      {list && <Pager name="page" value={page} label="Pages" size={PAGE_OF.sessions} total={list.total} />}
    </Panel>
  );
}
