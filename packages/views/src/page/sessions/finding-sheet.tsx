import { describeExtent } from '../../follow-up.js';
import { moment, plural, words } from '../../format.js';
import type { FindingDetail, ProblemDetail } from '../../wire.js';
import { Badge, CopyButton } from '../components/basics.js';
import { sessionLink } from '../reader/session-link.js';
import { linkTo, usePlace } from '../shell/place.js';
import { routeUrl, useFetched } from '../shell/use-fetched.js';
import { MoveFinding } from './triage/corrections.js';
import { FindingBadges, KeyHelp, MarkButtons, OutcomeNote } from './triage/marks.js';
import { Command, useView } from './view-context.js';

type Line = FindingDetail['context'][number];

const NAMES = new Map([
  ['person', 'You'],
  ['call', 'Agent'],
  ['result', 'Result'],
]);

/** The quotes alone, for a finding that was stored without its surroundings. */
const bareQuotes = ({ evidence }: FindingDetail): Line[] =>
  evidence.map(({ text, turn, speaker }, position) => ({
    turn,
    position,
    speaker,
    kind: speaker,
    parts: [{ text, quoted: true }],
  }));

/** The events around a finding, with its quotes marked. */
export function Turns({ finding }: { finding: FindingDetail }) {
  const lines = finding.context.length > 0 ? finding.context : bareQuotes(finding);
  return (
    <ol class="turns">
      {lines.map(({ position, turn, kind, label, parts }, index) => {
        const previous = lines[index - 1];
        const skipped = previous ? position - previous.position - 1 : 0;
        return (
          <li key={position} data-kind={kind}>
            {skipped > 0 && <p class="skipped muted">{plural(skipped, 'event')} left out</p>}
            <div class="event">
              <p class="speaker">
                <b>{(kind === 'person' && finding.person) || (NAMES.get(kind) ?? words(kind))}</b>
                <span class="muted">{label}</span>
                {turn > 0 && turn !== previous?.turn && <span class="muted turn">Turn {turn}</span>}
              </p>
              <p class="words">
                {parts.map(({ text, quoted }, part) => (quoted ? <mark key={part}>{text}</mark> : text))}
              </p>
            </div>
          </li>
        );
      })}
    </ol>
  );
}

const SOURCES = { prompt: 'You said', instruction: 'An instruction', reference: 'Something the agent had read' };

function Expectation({ expectation, person }: Pick<FindingDetail, 'expectation' | 'person'>) {
  if (!expectation) return <p class="muted">No earlier words are cited for this finding.</p>;
  const { quote, source, path, turn } = expectation;
  return (
    <>
      <blockquote>{quote}</blockquote>
      <p class="muted">
        {path ?? (person && source === 'prompt' ? `${person} said` : SOURCES[source])},{' '}
        {turn === 0 ? 'before the first turn' : `in turn ${turn}`}
      </p>
    </>
  );
}

function ItsProblem({ id }: { id: string }) {
  const reply = useFetched<ProblemDetail>(routeUrl('problem', { id, limit: '0' }), useView().revision)?.reply;
  const problem = reply?.ok ? reply.value : undefined;
  const href = linkTo({ ...usePlace(), finding: '', incidents: '', fix_in: '', problem: problem?.id ?? id });
  return (
    <section class="card" aria-label="Its problem">
      <h3>Its problem</h3>
      <p>
        <a href={href}>{problem?.title ?? 'Open its problem'}</a>
      </p>
      {problem && problem.incidents > 0 && <p class="muted">{describeExtent(problem)}</p>}
      <MoveFinding id={id} from={problem?.id} />
    </section>
  );
}

export function FindingBody(finding: FindingDetail) {
  const chosen = usePlace().project;
  const { dimension, secondary, resolved, project, at, fix } = finding;
  const account = {
    'What was asked': finding.said,
    'What happened': finding.diverged,
    'Why it counts': finding.reasoning,
  };
  return (
    <div class="finding">
      <p class="about">
        {[dimension, ...secondary].map((name) => (
          <span key={name} class="tag">
            {words(name)}
          </span>
        ))}
        <FindingBadges finding={finding} />
        <Badge tone={resolved ? 'good' : 'warn'}>{resolved ? 'Resolved in the session' : 'Left unresolved'}</Badge>
        <span class="muted">
          {project.name} · {moment(at)}
        </span>
        <a class="to-session" href={sessionLink(finding.session, finding.id, chosen)}>
          Read this in its session →
        </a>
      </p>
      <div class="remedy">
        <section class="card" aria-label="Earlier expectation">
          <h3>Earlier expectation</h3>
          <Expectation expectation={finding.expectation} person={finding.person} />
        </section>
        {fix && (
          <section class="card fix" aria-label="Fix">
            <h3>Fix</h3>
            <p>{fix}</p>
            <CopyButton label="Copy rule" text={fix} />
          </section>
        )}
        <ItsProblem key={finding.id} id={finding.id} />
      </div>
      <section class="evidence" aria-label="Turns">
        <h3>The turns around it</h3>
        <Turns finding={finding} />
      </section>
      <div class="account">
        {Object.entries(account).map(
          ([title, text]) =>
            text && (
              <section key={title}>
                <h3>{title}</h3>
                <p>{text}</p>
              </section>
            ),
        )}
        <p class="muted">
          Judged by {finding.model}, in session {finding.session}.
        </p>
        <Command words={`show ${finding.id}`} />
      </div>
      <div class="triage-bar">
        <MarkButtons finding={finding} />
        <KeyHelp />
      </div>
      <OutcomeNote />
    </div>
  );
}
