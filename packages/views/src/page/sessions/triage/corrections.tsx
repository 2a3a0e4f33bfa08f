import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { describeExtent } from '../../../follow-up.js';
import { count } from '../../../format.js';
import type { ProblemRow, ProblemsPage } from '../../../wire.js';
import { routeUrl, useFetched } from '../../shell/use-fetched.js';
import { useView } from '../view-context.js';
import { write } from './triage.js';

interface CorrectionProps {
  label: string;
  submit: string;
  /** Gets the form's `value`, and gives something if the write was made. */
  onSubmit: (value: string) => Promise<unknown>;
  children: ComponentChildren;
}

/** A small form that folds away once its write is made. */
function Correction({ label, submit, onSubmit, children }: CorrectionProps) {
  const [state, setState] = useState<'closed' | 'open' | 'busy'>('closed');
  async function send(event: SubmitEvent & { currentTarget: HTMLFormElement }): Promise<void> {
    event.preventDefault();
    if (state === 'busy') return;
    const form = event.currentTarget;
    const value = new FormData(form).get('value');
    if (value === null) return;
    setState('busy');
    const isDone = await onSubmit(String(value));
    if (isDone) form.parentElement?.querySelector('summary')?.focus();
    setState(isDone ? 'closed' : 'open');
  }
  return (
    <details
      class="correction"
      open={state !== 'closed'}
      onToggle={({ currentTarget }) => setState(currentTarget.open ? 'open' : 'closed')}
    >
      <summary>{label}</summary>
      {state !== 'closed' && (
        <form onSubmit={send}>
          {children}
          <button type="submit" aria-disabled={state === 'busy'}>
            {submit}
          </button>
        </form>
      )}
    </details>
  );
}

const OFFERED = 6;

function Choice({ value, children }: { value: string; children: ComponentChildren }) {
  return (
    <label class="choice">
      <input type="radio" name="value" value={value} required />
      <span>{children}</span>
    </label>
  );
}

/** Chooses among the problems of every project. */
function ProblemChoices({ except }: { except?: string }) {
  const [q, setQ] = useState('');
  const url = routeUrl('problems', { q, limit: String(OFFERED) });
  const reply = useFetched<ProblemsPage>(url, useView().revision)?.reply;
  const page = reply?.ok ? reply.value : undefined;
  const others = page?.problems.filter(({ id }) => id !== except) ?? [];
  return (
    <>
      <input
        type="search"
        aria-label="Find a problem"
        placeholder="Find a problem"
        onInput={({ currentTarget }) => setQ(currentTarget.value)}
      />
      {others.map((problem) => (
        <Choice key={problem.id} value={problem.id}>
          {problem.title}
          <span class="excerpt">{describeExtent(problem)}</span>
        </Choice>
      ))}
      {page && others.length === 0 && <p class="muted">No other problem matches.</p>}
      {page && page.total > OFFERED && <p class="muted">Type to search {count(page.total - OFFERED)} more.</p>}
    </>
  );
}

export function ProblemCorrections({ problem: { id, title } }: { problem: ProblemRow }) {
  if (!useView().writable) return null;
  return (
    <section class="card" aria-label="Correct it">
      <h3>Correct it</h3>
      <Correction
        label="Rename"
        submit="Save the title"
        onSubmit={(value) => write('rename', { id, title: value }, { text: 'Renamed.' })}
      >
        <input name="value" aria-label="Title" defaultValue={title} maxLength={200} required />
      </Correction>
      <Correction
        label="Merge with another problem"
        submit="Merge into this one"
        onSubmit={(other) => write('merge', { ids: [id, other] }, { text: 'Merged.' })}
      >
        <ProblemChoices except={id} />
        <p class="muted">A merge has no undo, but you can move findings out again.</p>
      </Correction>
    </section>
  );
}

export function MoveFinding({ id, from }: { id: string; from?: string }) {
  if (!useView().writable) return null;
  return (
    <Correction
      label="Move to another problem"
      submit="Move"
      onSubmit={(to) => write('move', { finding: id, to }, { text: 'Moved.' })}
    >
      <ProblemChoices except={from} />
      <Choice value="new">A new problem of its own</Choice>
    </Correction>
  );
}
