import { count } from '../../format.js';

interface NumberedPagesProps {
  page: number;
  pages: number;
  onTurn: (page: number) => void;
  /** Says what the page holds, in place of its number. */
  caption?: string;
}

/** Turns the pages of a list that is counted from 1. It shows nothing for a list of one page. */
export function NumberedPages({ page, pages, onTurn, caption }: NumberedPagesProps) {
  if (pages <= 1 && page <= 1) return null;
  const last = Math.max(1, pages);
  const button = (label: string, to: number) => {
    const isOff = to === page || to < 1 || to > last;
    return (
      <button type="button" aria-disabled={isOff} onClick={() => isOff || onTurn(to)}>
        {label}
      </button>
    );
  };
  return (
    <nav class="pager numbered" aria-label="Pages">
      <span class="muted">{caption ?? `Page ${count(page)} of ${count(last)}`}</span>
      {last > 2 && button('First', 1)}
      {button('Previous', Math.min(page - 1, last))}
      {button('Next', page + 1)}
      {last > 2 && button('Last', last)}
    </nav>
  );
}
