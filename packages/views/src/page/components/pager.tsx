import { count } from '../../format.js';
import { changePlace } from '../shell/place.js';

/** The number of the page that a value of the place names, from 1. */
export const pageNumber = (value = ''): number => (/^[1-9]\d{0,6}$/.test(value) ? Number(value) : 1);

/** The `offset` and `limit` of a page. */
export const pageRange = (value: string | undefined, size: number): { offset: string; limit: string } => ({
  offset: String((pageNumber(value) - 1) * size),
  limit: String(size),
});

const MANY = 5;

interface PagerProps {
  /** Its key in the place, and the value there. */
  name: string;
  value?: string;
  label: string;
  size: number;
  total: number;
}

/** Turns the pages of a ranked list. */
export function Pager({ name, value, label, size, total }: PagerProps) {
  const [page, pages] = [pageNumber(value), Math.max(1, Math.ceil(total / size))];
  if (page === 1 && pages === 1) return null;
  const button = (text: string, to: number, isOpen: boolean) => (
    <button
      type="button"
      aria-disabled={!isOpen}
      onClick={({ currentTarget }) => {
        if (!isOpen) return;
        changePlace({ [name]: String(to) });
        currentTarget.closest('section')?.scrollIntoView();
      }}
    >
      {text}
    </button>
  );
  return (
    <nav class="pager" aria-label={label}>
      <span class="muted">
        Page {count(page)} of {count(pages)}
      </span>
      {pages > MANY && button('First', 1, page > 1)}
      {button('Previous', Math.min(page - 1, pages), page > 1)}
      {button('Next', page + 1, page < pages)}
      {pages > MANY && button('Last', pages, page < pages)}
    </nav>
  );
}
