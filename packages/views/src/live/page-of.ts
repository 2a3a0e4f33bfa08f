import { cursorOf } from '../apply-patch.js';
import { ROW_WINDOW, type RowsPage, type RowsQuery } from '../wire.js';
import { QueryError } from './live-view.js';

const DEFAULT_LIMIT = 200;

const TERM = /["“„«]([^"“”«»]*)["”“»]?|(?<!\S)['‘](.+?)['’](?!\S)|([^\s"“”„«»]+)/g;

/** The lower-case words of a search. Words in quotation marks stay together. */
export function searchWords({ q = '' }: Pick<RowsQuery, 'q'>): string[] {
  const terms = q.toLowerCase().replace(/\s+/g, ' ').matchAll(TERM);
  return Array.from(terms, ([, double, single, word]) => (double ?? single ?? word ?? '').trim()).filter(Boolean);
}

/** Cuts a page from the rows that match, which stand oldest first. */
export function pageOf<Row extends Parameters<typeof cursorOf>[0]>(
  matches: readonly Row[],
  { before, limit }: RowsQuery,
): Omit<RowsPage, 'rows'> & { rows: Row[] } {
  if (limit && !/^[1-9]\d*$/.test(limit)) throw new QueryError('limit must be a whole number of 1 or more.');
  const size = Math.min(Number(limit || DEFAULT_LIMIT), ROW_WINDOW);
  const end = before ? matches.findLastIndex((row) => cursorOf(row) < before) + 1 : matches.length;
  const start = Math.max(0, end - size);
  const rows = matches.slice(start, end);
  const beyondNewer = matches[end + size];
  return {
    rows,
    matched: matches.length,
    next: start > 0 && rows[0] ? cursorOf(rows[0]) : null,
    ...(before && { newer: matches.length - end, previous: beyondNewer ? cursorOf(beyondNewer) : '' }),
  };
}
