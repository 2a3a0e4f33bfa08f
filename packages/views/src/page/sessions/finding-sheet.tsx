import { moment, words } from '../../format.js';
import type { FindingDetail } from '../../wire.js';
import { Badge, CopyButton, Empty } from '../components/basics.js';
import { Sheet } from '../components/sheet.js';
import { changePlace, linkTo } from '../shell/place.js';
import { routeUrl } from '../shell/request.js';
import { useFetched } from '../shell/use-fetched.js';
import { Turns } from './turns.js';

const SOURCES = { prompt: 'You said', instruction: 'An instruction', reference: 'Something the agent had read' };

function Expectation({ expectation }: Pick<FindingDetail, 'expectation'>) {
  if (!expectation) return <p class="muted">No earlier words are cited for this finding.</p>;
  const { quote, source, path, turn } = expectation;
  return (
    <>
      <blockquote>{quote}</blockquote>
      <p class="muted">
        {path ?? SOURCES[source]}, {turn === 0 ? 'before the first turn' : `in turn ${turn}`}
      </p>
    </>
  );
}

function Finding({ finding }: { finding: FindingDetail }) {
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
        <Badge tone={resolved ? 'good' : 'warn'}>{resolved ? 'Resolved in the session' : 'Left unresolved'}</Badge>
        <span class="muted">
          {project.name} · {moment(at)}
        </span>
      </p>
      <div class="remedy">
        <section class="card" aria-label="Earlier expectation">
          <h3>Earlier expectation</h3>
          <Expectation expectation={finding.expectation} />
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

export function FindingSheet({ id, revision }: { id: string; revision: number }) {
  const reply = useFetched<FindingDetail>(routeUrl('finding', { id }), revision)?.reply;
  return (
    <Sheet
      title={reply?.ok ? reply.value.title : 'Finding'}
      actions={<CopyButton label="Copy link" text={new URL(linkTo({ finding: id }), location.href).href} />}
      onClose={() => changePlace({ finding: '' })}
    >
      {reply?.ok && <Finding finding={reply.value} />}
      {reply?.ok === false && <Empty title="This finding cannot be shown">{reply.error}</Empty>}
    </Sheet>
  );
}
