import { describeExtent, JOINED_BY_WORDS } from '../../../follow-up.js';
import { count, plural } from '../../../format.js';
import type { ProblemRow, ProblemsPage } from '../../../wire.js';
import { Badge, Empty, Panel } from '../../components/basics.js';
import { Pager, pageRange } from '../../components/pager.js';
import { Prose } from '../../components/prose.js';
import { changePlace, linkTo, usePlace } from '../../shell/place.js';
import { routeUrl, useFetched } from '../../shell/use-fetched.js';
import { describeBacktest } from './fix-card.js';
import { FollowUpBadge, fixesOf } from './follow-up.js';
import { Trend } from './trend.js';

const [SHOWN_AT_FIRST, PAGE_SIZE] = [5, 25];

const some = ([first, second, ...rest]: readonly string[]): string =>
  [first, second].filter(Boolean).join(', ') + (rest.length > 0 ? ` +${rest.length}` : '');

function Habit({ problem }: { problem: ProblemRow }) {
  const { id, title, severity, projects, teammates = [], quotes = [], fix, applied, proposed_at, backtest } = problem;
  const quote = quotes.at(-1);
  const fixes = fixesOf(problem);
  return (
    <li class="habit">
      <div class="what">
        <p>
          <a class="problem-link" href={linkTo({ ...usePlace(), problem: id })}>
            {title || id}
          </a>{' '}
          {severity === 'high' && <Badge tone="flag">High</Badge>}
        </p>
        {quote && <q class="excerpt">{quote.text}</q>}
        <p class="muted small">
          {some(projects)}
          {teammates.length > 0 && ` · with findings from ${some(teammates)}`}
        </p>
      </div>
      <div class="extent">
        <p class={problem.sessions > 1 ? 'recurring' : 'muted'}>{describeExtent(problem)}</p>
        <Trend problem={problem} />
      </div>
      <div class="cure">
        <p class="excerpt">
          <b>{applied ? 'Applied' : proposed_at ? 'Proposed' : 'Suggested'}</b> <Prose text={fix} />
        </p>
        {(backtest || fixes.length > 0) && (
          <p class="badges">
            {fixes.map((one) => (
              <FollowUpBadge key={one.project + one.at} fix={one} />
            ))}
            {backtest && (
              <Badge tone="active">{describeBacktest(backtest, projects.length > 1 ? ` in ${projects[0]}` : '')}</Badge>
            )}
          </p>
        )}
      </div>
    </li>
  );
}

/** Findings grouped by cause, the most pressing first. Only the first few are shown until the place names a page. */
export function ProblemList({ revision }: { revision: number }) {
  const { project, page } = usePlace();
  const url = routeUrl('problems', { project, ...pageRange(page, page ? PAGE_SIZE : SHOWN_AT_FIRST) });
  const fetched = useFetched<ProblemsPage>(url, revision);
  const reply = fetched?.reply;
  if (!reply?.ok) {
    return (
      <Panel title="Problems">
        <Empty title={reply ? 'The problems could not be fetched' : 'Grouping the findings…'}>{reply?.error}</Empty>
      </Panel>
    );
  }
  const { problems, total, recurring, ungrouped = 0, ungrouped_imported = 0 } = reply.value;
  const notes = [
    ungrouped && `No model has grouped ${plural(ungrouped, 'finding')} yet, so shared words stand in.`,
    ungrouped_imported && JOINED_BY_WORDS,
  ].filter(Boolean);
  return (
    <Panel title="Problems" aside={total > 0 && `${count(recurring)} of ${count(total)} recurring`}>
      {total === 0 && <Empty title="No problem has been found in this project" />}
      <ol class="rows" aria-busy={fetched?.url !== url}>
        {problems.map((problem) => (
          <Habit key={problem.id} problem={problem} />
        ))}
      </ol>
      {!project && notes.length > 0 && <p class="pager muted">{notes.join(' ')}</p>}
      {page && <Pager name="page" value={page} label="Pages of problems" size={PAGE_SIZE} total={total} />}
      {total > SHOWN_AT_FIRST && (
        <div class="pager">
          <span class="muted">Ranked by how harmful, how often and how lately</span>
          <button type="button" aria-expanded={Boolean(page)} onClick={() => changePlace({ page: page ? '' : '1' })}>
            {page ? 'Show fewer' : `Show all ${count(total)}`}
          </button>
        </div>
      )}
    </Panel>
  );
}
