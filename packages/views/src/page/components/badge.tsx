import type { ComponentChildren } from 'preact';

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
