import type { AnswerDetail, AnswerSide } from '../../bundle-wire.js';
import { answerKind } from '../../eval/answer-kind.js';
import { measure, plural } from '../../format.js';
import { Badge } from '../components/basics.js';
import { AnswerMark, Score, VerdictMark } from './marks.js';

function Flags({ title, flags }: { title: string; flags: readonly string[] }) {
  if (flags.length === 0) return null;
  return (
    <div>
      <dt>{title}</dt>
      {flags.map((flag) => (
        <dd key={flag}>{flag}</dd>
      ))}
    </div>
  );
}

function Prompt({ text, system, tests, green_flags, red_flags, safety_critical }: NonNullable<AnswerDetail['prompt']>) {
  return (
    <section aria-label="Prompt">
      <h3>Prompt {safety_critical && <Badge tone="plain">Safety critical</Badge>}</h3>
      <p class="written quoted">{text}</p>
      <dl class="criteria">
        <Flags title="Tests" flags={tests ? [tests] : []} />
        <Flags title="A good answer" flags={green_flags} />
        <Flags title="Counts as a red flag" flags={red_flags} />
      </dl>
      {system && (
        <details>
          <summary>System prompt</summary>
          <p class="written quoted">{system}</p>
        </details>
      )}
    </section>
  );
}

function Answer(answer: NonNullable<AnswerSide['answer']>) {
  const { text, thinking, error, cut_off, e2e_s, completion_tokens, masked } = answer;
  const kind = answerKind(answer);
  const facts = [
    completion_tokens > 0 && plural(completion_tokens, 'token'),
    e2e_s !== null && measure(e2e_s, 2, ' s'),
    masked && 'secrets masked',
  ];
  return (
    <div class="part">
      <h4>
        Answer <span class="muted">{facts.filter(Boolean).join(' · ')}</span>
      </h4>
      {kind !== 'whole' && (
        <p>
          <AnswerMark {...answer} /> {error || cut_off}
        </p>
      )}
      {text.trim() && <p class="written">{text}</p>}
      {thinking && (
        <details>
          <summary>The model's reasoning</summary>
          <p class="written">{thinking}</p>
        </details>
      )}
    </div>
  );
}

function Side({ side: { model, variant, answer, verdict } }: { side: AnswerSide }) {
  return (
    <article class="side" aria-label={`${model} / ${variant}`}>
      <header>
        {verdict && <Score {...verdict} />}
        <span>
          <b>{model}</b> <span class="muted">/ {variant}</span>
        </span>
        {verdict && <VerdictMark {...verdict} />}
      </header>
      {answer && <Answer {...answer} />}
      <div class="part reasoning">
        <h4>The judge's reasoning</h4>
        {verdict ? <p class="written">{verdict.rationale}</p> : <p class="muted">There is no verdict yet.</p>}
      </div>
    </article>
  );
}

/** One answer with its prompt and verdict, and beside it what the other models said. */
export function AnswerBody(detail: AnswerDetail) {
  const { prompt, others, notice } = detail;
  return (
    <div class="answer-sheet">
      {notice && <p class="muted">{notice}</p>}
      {prompt && <Prompt {...prompt} />}
      <div class="sides">
        <section aria-label="This answer">
          <h3>This answer</h3>
          <Side side={detail} />
        </section>
        {others.length > 0 && (
          <section aria-label="Other answers">
            <h3>{plural(others.length, 'other answer')} to this prompt</h3>
            {others.map((side) => (
              <Side key={side.id} side={side} />
            ))}
          </section>
        )}
      </div>
    </div>
  );
}
