import { count, moment, plural } from '../../../format.js';
import type { BacktestCounts, FixDetail, ProblemRow } from '../../../wire.js';
import { Badge } from '../../components/basics.js';
import { Prose } from '../../components/prose.js';
import { changePlace, usePlace } from '../../shell/place.js';
import { routeUrl, useFetched } from '../../shell/use-fetched.js';
import { Command } from '../view-context.js';
import { fixesOf } from './follow-up.js';

const KINDS = { guard: 'A guard', check: 'A check', rule: 'A rule', none: 'Nothing to add' };
const ACTIONS = { block: 'Blocks', ask: 'Asks', remind: 'Reminds', dropped: 'Dropped' };
const MOST_EXAMPLES = 5;

export const describeBacktest = ({ caught, missed, otherMatches }: BacktestCounts, where = ''): string =>
  `Would have caught ${count(caught)} of ${plural(caught + missed, 'incident')}${where}, and fired ${plural(otherMatches, 'other time')}`;

function Backtest({ backtest }: { backtest: NonNullable<FixDetail['backtest']> }) {
  const { calls, sessions, examples, fromExcerpts, unseen } = backtest;
  const parts = [
    ['Caught', 'caught'],
    ['Missed', 'missed'],
    ['Other firings', 'otherMatches'],
  ] as const;
  return (
    <section aria-label="Backtest">
      <h3>
        Backtest on {plural(calls, 'call')} in {plural(sessions, 'session')}
      </h3>
      <p>
        <b>{describeBacktest(backtest)}.</b>
        {fromExcerpts > 0 &&
          ` For want of a log, ${plural(fromExcerpts, 'incident was', 'incidents were')} tested on quotes alone.`}
        {unseen > 0 && ` It could not see ${plural(unseen, 'session')} of teammates, since an export holds no logs.`}
      </p>
      {parts.map(
        ([label, part]) =>
          examples[part].length > 0 && (
            <details key={part}>
              <summary>
                {label} ({count(backtest[part])})
              </summary>
              <pre>
                {examples[part].slice(0, MOST_EXAMPLES).map(({ text }, index) => (
                  <span key={index}>{text}</span>
                ))}
                {backtest[part] > MOST_EXAMPLES && <span>and {count(backtest[part] - MOST_EXAMPLES)} more</span>}
              </pre>
            </details>
          ),
      )}
    </section>
  );
}

function Proposal({ proposal }: { proposal: NonNullable<FixDetail['proposal']> }) {
  const { model, at, reasoning, checks, instruction, incidents } = proposal;
  return (
    <section aria-label="Proposal">
      <h3>
        Proposed by {model} on {moment(at)}
      </h3>
      {checks.map(({ id, action, description, reason, caught, otherFirings, sample }) => (
        <div key={id} class="event">
          <p>
            <b>{id}</b> <Badge tone={action === 'dropped' ? 'plain' : 'active'}>{ACTIONS[action]}</Badge>
          </p>
          <p>
            <Prose text={description} />
          </p>
          <p class="muted">
            Counted: it catches {count(caught)} of {plural(incidents, 'incident')}, with{' '}
            {plural(otherFirings, 'other firing')}.{' '}
            {sample &&
              `A model’s opinion: ${sample.warranted} of ${sample.size} sampled other firings were warranted. `}
            {reason}
          </p>
        </div>
      ))}
      {instruction && (
        <p class="event">
          <b>Instruction</b> <Prose text={instruction} />
        </p>
      )}
      {reasoning && (
        <details>
          <summary>The model’s reasoning</summary>
          <p>{reasoning}</p>
        </details>
      )}
    </section>
  );
}

const DIFF_LINES: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed' };

function Details({ fix: { proposal, backtest, firings, diff, notes } }: { fix: FixDetail }) {
  return (
    <>
      {backtest && <Backtest backtest={backtest} />}
      {proposal && <Proposal proposal={proposal} />}
      {firings?.map(({ id, fired, sessions, silent }) => (
        <p key={id}>
          <b>
            <Prose text={id} />
          </b>{' '}
          {fired > 0 ? `has fired ${plural(fired, 'time')} in ${plural(sessions, 'session')}` : 'has not fired'} since
          it was applied.
          {silent > 0 && ` It should have fired ${plural(silent, 'more time')}, but the log shows no word of it.`}
        </p>
      ))}
      {diff && (
        <details>
          <summary>What it would write</summary>
          <pre>
            {diff.split('\n').map((line, index) => (
              <span key={index} class={DIFF_LINES[line.charAt(0)]}>
                {line}
              </span>
            ))}
          </pre>
        </details>
      )}
      {notes.map((note) => (
        <p key={note} class="muted">
          <Prose text={note} />
        </p>
      ))}
    </>
  );
}

/** A problem's fix in one of its projects, as `touchstone fix` would print it. */
export function FixCard({ problem }: { problem: ProblemRow }) {
  const { id, projects, project_ids: ids = [], fix_project, incidents, proposed_at } = problem;
  const { fix_in = '' } = usePlace();
  const project = [fix_in, fix_project].find((one) => one && ids.includes(one)) ?? ids[0];
  const fixes = fixesOf(problem);
  const url = project ? routeUrl('fix', { id, project }) : null;
  // It reads the project's logs, so it is fetched again only when this problem has changed.
  const fetched = useFetched<FixDetail>(url, JSON.stringify([incidents, proposed_at, fixes]));
  const reply = fetched?.url === url ? fetched?.reply : undefined;
  const fix = reply?.ok ? reply.value : undefined;
  const isApplied = !fix?.diff && fixes.some(({ project_id, taken_out }) => project_id === project && !taken_out);
  const title = isApplied ? 'Applied fix' : 'Suggested fix';
  const target = `${id}${project ? ` --project ${project}` : ''}`;
  const summary = fix ? `${KINDS[fix.kind]}. ${fix.summary}` : project === fix_project && problem.fix;
  return (
    <section class="card fix whole" aria-label={title}>
      <header>
        <h3>{title}</h3>
        {ids.length > 1 && (
          <select
            aria-label="The fix’s project"
            value={project}
            onChange={({ currentTarget }) => changePlace({ fix_in: currentTarget.value })}
          >
            {ids.map((one, index) => (
              <option key={one} value={one}>
                In {projects[index]}
              </option>
            ))}
          </select>
        )}
      </header>
      <p class="summary">{summary && <Prose text={summary} />}</p>
      <Command words={`fix ${target}`} />
      {fix && <Details fix={fix} />}
      {url && !reply && <p class="muted">Testing it on your history…</p>}
      {reply?.ok === false && reply.status !== 404 && <p class="muted">It could not be tested. {reply.error}</p>}
      {fix && !fix.proposal && (
        <section>
          <p class="muted">To have a model write a check for the whole habit, and test it on your history:</p>
          <Command words={`propose ${target}`} />
        </section>
      )}
    </section>
  );
}
