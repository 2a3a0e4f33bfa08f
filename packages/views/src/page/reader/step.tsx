import { moment, words as spaced } from '../../format.js';
import { GAP, type SessionFinding, type SessionPage, type SessionStep } from '../../reader/session-wire.js';
import { describeFiring, describeFold, speakerOf } from '../../reader/wording.js';
import { Badge } from '../components/basics.js';
import { Prose } from '../components/prose.js';
import { Run } from '../sessions/view-context.js';
import { changePlace, linkTo, usePlace } from '../shell/place.js';
import { routeUrl, useFetched } from '../shell/use-fetched.js';
import { Marked } from './marked.js';

export function FindingCard({ id, title, dimension, diverged, mark, quotes, step }: SessionFinding) {
  const place = usePlace();
  return (
    <article class={`placed ${mark ?? ''}`} aria-label={`Finding: ${title}`}>
      <p class="standing">
        <Badge tone={mark === 'dismissed' ? 'plain' : 'warn'}>{mark ? `${spaced(mark)} finding` : 'Finding'}</Badge>
        <span class="muted">{spaced(dimension)}</span>
      </p>
      <h3>{title}</h3>
      {mark !== 'dismissed' && (
        <p>
          <Prose text={diverged} />
        </p>
      )}
      {step === null && quotes.map((quote) => <blockquote key={quote}>{quote}</blockquote>)}
      <p class="standing">
        <a href={linkTo({ ...place, finding: id })}>Open the finding</a>
        {mark !== 'dismissed' && <a href={linkTo({ ...place, problem: id })}>Its problem</a>}
      </p>
    </article>
  );
}

/** An edit's added and removed lines are told apart, unless a quote or a search has its own marks to make. */
function Words({ step: { text, quotes, action, folded }, words }: { step: SessionStep; words: readonly string[] }) {
  const stretches = folded ? text.split(`\n${GAP}\n`) : [text];
  const isDiff = action === 'edit' && quotes.length === 0 && words.length === 0;
  return (
    <>
      {stretches.map((stretch, index) => (
        <p key={index} class="step-text">
          {isDiff ? (
            stretch.split(/(?<=\n)/).map((line, row) => (
              <span key={row} data-sign={line[0]}>
                {line}
              </span>
            ))
          ) : (
            <Marked text={stretch} quotes={quotes} words={words} />
          )}
        </p>
      ))}
    </>
  );
}

interface StepProps {
  step: SessionStep;
  page: SessionPage;
  words: readonly string[];
}

export function Step({ step, page: { session, findings, firings, focus }, words }: StepProps) {
  const place = usePlace();
  const { number, key, kind, label, at, folded, failed, inherited, bySubagent } = step;
  const opened = place.open?.split(',') ?? [];
  const isOpen = folded !== undefined && opened.includes(String(number));
  const reply = useFetched<SessionPage>(
    isOpen ? routeUrl('session', { id: session.id, at: key, unfold: 'true' }) : null,
    0,
  )?.reply;
  const whole = isOpen && reply?.ok ? reply.value.steps.find((one) => one.key === key) : undefined;
  const toggle = (event: MouseEvent): void => {
    const open = isOpen ? opened.filter((one) => one !== String(number)) : [...opened, number];
    changePlace({ open: open.join(',') }, { replace: true });
    const item = (event.currentTarget as Element).closest('li');
    if (isOpen) requestAnimationFrame(() => item?.scrollIntoView({ block: 'nearest' }));
  };
  return (
    <li
      id={`step-${number}`}
      class={['step', failed && 'failed', bySubagent && 'nested'].filter(Boolean).join(' ')}
      data-step={kind}
      tabIndex={-1}
      aria-current={number === focus ? 'true' : undefined}
    >
      <a class="step-number" tabIndex={-1} href={linkTo({ ...place, at: key, part: '' })} aria-label={`Step ${number}`}>
        {number}
      </a>
      <div class="step-body">
        <p class="step-head">
          {speakerOf(step) && <b>{speakerOf(step)}</b>}
          <span>{[label, inherited && 'from an earlier session'].filter(Boolean).join(' · ')}</span>
          {firings.map(
            (firing) =>
              firing.step === number && (
                <Badge key={firing.check} tone={firing.backtest ? 'plain' : 'active'}>
                  {describeFiring(firing)}
                </Badge>
              ),
          )}
          {at && kind === 'person' && <time dateTime={at}>{moment(at)}</time>}
        </p>
        {step.text && <Words step={{ ...(whole ?? step), quotes: step.quotes }} words={words} />}
        {folded && (
          <p class="step-fold">
            <button type="button" class="quiet" aria-expanded={isOpen} onClick={toggle}>
              {isOpen ? 'Fold' : `Show ${describeFold(folded)} more`}
            </button>
            {isOpen && reply?.ok === false && reply.error}
            {whole?.folded && (
              <span class="muted">
                This is too long for the page. <Run words={`session ${session.id} --from ${number} --limit 1 --full`} />{' '}
                prints it all.
              </span>
            )}
          </p>
        )}
      </div>
      {findings.map((finding) => finding.step === number && <FindingCard key={finding.id} {...finding} />)}
    </li>
  );
}
