import { type FindingRow, type Patch, ROW_WINDOW, type Row, type View } from './wire.js';

/** Names a row's place, for the `before` of a page. Cursors of one view sort as its rows do. */
export function cursorOf(row: { readonly seq: number } | Pick<FindingRow, 'at' | 'id'>): string {
  return 'seq' in row ? String(row.seq).padStart(10, '0') : `${row.at} ${row.id}`;
}

const ROWS_FIELD = { judge: 'verdicts', eval: 'cells', sessions: 'findings' } as const;

type Rows = Partial<Record<(typeof ROWS_FIELD)[View['view']], readonly Row[]>>;

const identify = (row: Row): string | number => ('seq' in row ? row.seq : row.id);

/** The state after a patch, with the newest 1,000 rows, oldest first. What did not change keeps its identity. */
export function applyPatch<State extends View>(state: State, patch: Patch<State>): State {
  const { reset, removed, ...fields } = patch;
  const field = ROWS_FIELD[state.view];
  const changed = (fields as Rows)[field];
  if (!changed && !removed && !reset) return { ...state, ...fields };
  const kept = reset ? [] : ((state as Rows)[field] ?? []);
  const rows = new Map(kept.map((row) => [identify(row), row]));
  for (const id of removed ?? []) rows.delete(id);
  for (const row of changed ?? []) rows.set(identify(row), row);
  const ordered = [...rows.values()].sort((a, b) => (cursorOf(a) < cursorOf(b) ? -1 : 1));
  return { ...state, ...fields, [field]: ordered.slice(-ROW_WINDOW) };
}
