import type { ComponentChildren } from 'preact';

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
