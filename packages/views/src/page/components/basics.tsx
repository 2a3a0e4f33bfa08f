import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { moment } from '../../format.js';
import { Prose } from './prose.js';

// Each tone has a shape of its own, so that colour is never the only signal.
const ICONS = {
  plain: 'M3 6h6',
  active: 'M6 4a2 2 0 1 0 .01 0M6 5.5v1',
  good: 'm2.5 6.5 2.5 2.5 4.5-5.5',
  warn: 'M6 2v4.5M6 9.5v.1',
  bad: 'm3 3 6 6M9 3 3 9',
  flag: 'M3 10.5V2h6.5L8 4.5 9.5 7H3',
};

export type Tone = keyof typeof ICONS;

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <span class={`badge ${tone}`}>
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={ICONS[tone]} />
      </svg>
      {children}
    </span>
  );
}

/** A horizontal share of a whole. It is decoration: the number must stand beside it. */
export function Bar({ value, of }: { value: number; of: number }) {
  const share = of > 0 ? Math.min(1, Math.max(0, value / of)) : 0;
  return (
    <svg class="bar" aria-hidden="true">
      <rect width={`${share * 100}%`} height="100%" />
    </svg>
  );
}

/** Says what will appear here, and how to bring it about. */
export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{typeof children === 'string' ? <Prose text={children} /> : children}</p>
    </div>
  );
}

interface PanelProps {
  title: string;
  /** Stands opposite the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, aside, children }: PanelProps) {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span class="muted">{aside}</span>
      </header>
      {children}
    </section>
  );
}

export interface Figure {
  readonly label: string;
  readonly value: ComponentChildren;
  readonly note?: ComponentChildren;
}

/** A row of labelled numbers. */
export function Figures({ figures, small }: { figures: readonly Figure[]; small?: boolean }) {
  return (
    <dl class={small ? 'figures small' : 'figures'}>
      {figures.map(({ label, value, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd class="value">{value}</dd>
          {note !== undefined && <dd class="muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

const SHOWN_MS = 2000;

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [outcome, setOutcome] = useState<string | null>(null);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      setOutcome('The browser refused');
    }
    setTimeout(() => setOutcome(null), SHOWN_MS);
  };
  return (
    <button type="button" aria-live="polite" onClick={copy}>
      {outcome ?? label}
    </button>
  );
}

export function Moment({ at }: { at: string }) {
  return (
    <time class="muted" dateTime={at}>
      {moment(at)}
    </time>
  );
}
