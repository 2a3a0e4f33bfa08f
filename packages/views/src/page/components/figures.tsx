import type { ComponentChildren } from 'preact';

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
