import { cursorOf } from '../apply-patch.js';
import { ROW_WINDOW, type RowsPage, type RowsQuery } from '../wire.js';
import { QueryError } from './live-view.js';

const DEFAULT_LIMIT = 200;

/** The lower-case words of a search. */
export function searchWords({ q = '' }: RowsQuery): string[] {
  return q.toLowerCase().split(/\s+/).filter(Boolean);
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
