import './rules.css';
import { count, moment, plural } from '../../format.js';
import { searchWords } from '../../live/page-of.js';
import type { RuleRow, RulesAudit, RulesPage } from '../../reader/rules-wire.js';
import { Badge, Bar, Empty, Figures, Panel } from '../components/basics.js';
import { Filters } from '../components/filters.js';
import { Prose } from '../components/prose.js';
import { sessionLink } from '../reader/session-link.js';
import { Run } from '../sessions/view-context.js';
import { changePlace, linkTo, usePlace } from '../shell/place.js';
import { routeUrl } from '../shell/use-fetched.js';
import { useUnfinished } from '../shell/use-unfinished.js';

function Outcome({ applied, broken, onlyForbids, sessions }: RuleRow) {
  if (broken === null) return <span class="muted">No check covers it</span>;
  const of = onlyForbids ? plural(broken, 'time') : `${count(broken)} of ${plural(applied ?? 0, 'time')}`;
  const kept = onlyForbids ? 'Never broken' : applied ? `Kept ${plural(applied, 'time')}` : 'Never applied';
  return (
    <>
      <Badge tone={broken > 0 ? 'bad' : applied || onlyForbids ? 'good' : 'plain'}>
        {broken > 0 ? `Broken ${of}` : kept}
      </Badge>
      {broken > 0 && <Bar value={sessions.broken ?? 0} of={sessions.counted} />}
      <span class="muted">
        in {broken > 0 && `${count(sessions.broken ?? 0)} of `}
        {plural(sessions.counted, 'session')}
      </span>
    </>
  );
}

function Details({ checks, faults, examples, findings, sessions, without, onlyForbids, broken }: RuleRow) {
  const place = usePlace();
  const notes = [
    broken === null && 'No check can tell whether it was kept, so only findings speak of it.',
    onlyForbids && 'Its checks see only its breaches, so there is no count of the times that it was kept.',
    broken !== null &&
      sessions.unknown > 0 &&
      `For ${plural(sessions.unknown, 'session')}, neither the log nor git can tell whether the rule was there. They are counted.`,
    without?.applied &&
      `Not counted: ${count(without.broken)}${onlyForbids ? '' : ` of ${count(without.applied)}`} would have broken it in ${plural(sessions.without, 'session')} without these words.`,
    ...faults,
  ];
  return (
    <div class="rule-details">
      {checks.length > 0 && <h3>What is counted</h3>}
      {checks.map((check) => (
        <p key={check}>
          <Prose text={check} />
        </p>
      ))}
      {examples.length > 0 && <h3>Latest breaches</h3>}
      {examples.map(({ session, key, at, text }) => (
        <a key={key} class="breach" href={sessionLink(session, key, place.project)}>
          <code>{text}</code> <span>{at ? moment(at) : session.slice(0, 8)}</span>
        </a>
      ))}
      {findings.length > 0 && <h3>Findings that cite it</h3>}
      <p class="standing">
        {findings.map((finding) => (
          <a key={finding} href={linkTo({ ...place, finding })}>
            {finding.slice(0, 8)}
          </a>
        ))}
      </p>
      {notes.map(
        (note) =>
          !!note && (
            <p key={note} class="muted">
              {note}
            </p>
          ),
      )}
    </div>
  );
}

function Rule({ rule, id }: { rule: RuleRow; id: string }) {
  const isOpen = usePlace().rule === id;
  const { file, line, quote, tokens, findings } = rule;
  const facts = [`${file}:${line}`, plural(tokens, 'token'), findings.length > 0 && plural(findings.length, 'finding')];
  return (
    <li class="rule">
      <button type="button" aria-expanded={isOpen} onClick={() => changePlace({ rule: isOpen ? '' : id })}>
        <span>
          <span class="rule-words">
            <Prose text={quote.replace(/^\s*(?:[-*]|#+) |\*\*|```\w*/gm, '')} />
          </span>
          <span class="muted">{facts.filter(Boolean).join(' · ')}</span>
        </span>
        <span class="rule-outcome">
          <Outcome {...rule} />
        </span>
      </button>
      {isOpen && <Details {...rule} />}
    </li>
  );
}

function Audit({ name, audit: { sessions, logsGone, files, rules } }: { name: string; audit: RulesAudit }) {
  const { q = '', broken = '' } = usePlace();
  const words = searchWords({ q });
  const counted = rules.filter((rule) => rule.broken !== null);
  // One line may hold several rules.
  const shown = rules
    .map((rule) => ({ rule, id: `${rule.file}:${rule.line}:${rule.quote.length}` }))
    .filter(
      ({ rule }) =>
        (!broken || rule.broken) &&
        words.every((word) => `${rule.file} ${rule.quote}`.replace(/\s+/g, ' ').toLowerCase().includes(word)),
    );
  const figures = [
    { label: 'Rules', value: count(rules.length), note: `in ${plural(files.length, 'file')}` },
    { label: 'Covered by a check', value: count(counted.length), note: 'the rest cannot be counted' },
    { label: 'Broken', value: count(counted.filter((rule) => rule.broken).length), note: 'at least once' },
    {
      label: 'Sessions',
      value: count(sessions),
      note: logsGone > 0 ? `${count(logsGone)} more with no log here` : 'replayed',
    },
  ];
  return (
    <>
      <Panel title={`The rules of ${name}`}>
        <div class="panel-body spread">
          <Figures figures={figures} />
          <ul class="muted">
            {files.map(({ path, tokens, model, readAt = '' }) => (
              <li key={path}>
                <code>{path}</code> has about {plural(tokens, 'token')}.{' '}
                {model ? (
                  `It was read by ${model} on ${moment(readAt)}.`
                ) : (
                  <>
                    No model has read it as it now stands: run <Run words="rules" /> in the project.
                  </>
                )}
              </li>
            ))}
          </ul>
        </div>
      </Panel>
      {rules.length > 0 && (
        <Panel
          title="Rules"
          aside={`${shown.length < rules.length ? `${count(shown.length)} of ` : ''}${count(rules.length)}`}
        >
          <Filters noun="rules" query={{ q, broken }} filters={[{ name: 'broken', label: 'Broken' }]} />
          {shown.length === 0 && <Empty title="No rules match">Try fewer words, or clear the filters.</Empty>}
          <ol>
            {shown.map((one) => (
              <Rule key={one.id} {...one} />
            ))}
          </ol>
        </Panel>
      )}
    </>
  );
}

/** Counting replays every log of the project, so it is done when the tab opens, and not at each change of the store. */
export function RulesTab() {
  const place = usePlace();
  const url = routeUrl('rules', { project: place.project });
  const fetched = useUnfinished<RulesPage>(url, 0, ({ project, audit, notice }) => !!project && !audit && !notice);
  const reply = fetched?.url === url ? fetched.reply : undefined;
  const { projects = [], project, audit, notice } = reply?.ok ? reply.value : ({} as Partial<RulesPage>);
  const fault = reply?.ok === false ? reply.error : notice;
  return (
    <>
      {projects.some(({ id }) => id !== project?.id) && (
        <nav class="standing" aria-label="Audited projects">
          <span class="muted">Audited projects</span>
          {projects.map(({ id, name }) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === project?.id}
              onClick={() => changePlace({ project: id, rule: '' })}
            >
              {name}
            </button>
          ))}
        </nav>
      )}
      {project && audit ? (
        <Audit name={project.name} audit={audit} />
      ) : (
        <Panel title="Rules">
          {fault ? (
            <Empty title="These rules cannot be counted">{fault}</Empty>
          ) : project === null ? (
            <Empty title={`No rules have been read${place.project ? ' in this project' : ''} yet`}>
              Run <Run words="rules" /> in a project. A model reads its instruction files once, and this tab then counts
              how often each rule applied and was broken.
            </Empty>
          ) : (
            <Empty title="Replaying the logs…" />
          )}
        </Panel>
      )}
    </>
  );
}
