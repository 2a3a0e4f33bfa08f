import { moment, plural, words } from '../../format.js';
import type { FindingDetail } from '../../wire.js';
import { Badge, CopyButton } from '../components/basics.js';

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

export function FindingBody(finding: FindingDetail) {
  const { dimension, secondary, mark, resolved, project, at, fix } = finding;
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
        {mark && <Badge tone={mark === 'confirmed' ? 'good' : 'plain'}>{words(mark)}</Badge>}
        {finding.person && <Badge tone="plain">From {finding.person}</Badge>}
        <Badge tone={resolved ? 'good' : 'warn'}>{resolved ? 'Resolved in the session' : 'Left unresolved'}</Badge>
        <span class="muted">
          {project.name} · {moment(at)}
        </span>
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
          Judged by {finding.model}, in session {finding.session}. In a terminal:{' '}
          <code>touchstone show {finding.id}</code>
        </p>
      </div>
    </div>
  );
}
