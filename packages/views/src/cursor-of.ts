import type { FindingRow } from './wire.js';

/** Names a row's place, for the `before` of a page. Cursors of one view sort as its rows do. */
export function cursorOf(row: { readonly seq: number } | Pick<FindingRow, 'at' | 'id'>): string {
  return 'seq' in row ? String(row.seq).padStart(10, '0') : `${row.at} ${row.id}`;
}
