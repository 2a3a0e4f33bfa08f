import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import type { EvalEvent } from '@touchstone/views';
import { replaceFile, toLine } from './files.js';
import { type Cell, type Response, timestamp } from './rows.js';

/** A killed run may have left half a line, which must not swallow the next event. */
function endLastLine(path: string): void {
  if ((readFileSync(path).at(-1) ?? 0x0a) !== 0x0a) appendFileSync(path, '\n');
}

/**
 * Starts an event file, afresh unless `append` is set, and returns the function that appends to it. Events only feed the monitor, so a
 * failure is reported once and never fails the run.
 */
export function startEventFile<Event extends object>(
  path: string,
  onWarning: (message: string) => void,
  { append = false }: { readonly append?: boolean } = {},
): (event: Event) => void {
  let broken = false;
  const attempt = (write: () => void): void => {
    try {
      if (!broken) write();
    } catch {
      broken = true;
      onWarning(`${path} cannot be written, so the monitor will not see the rest of this run.`);
    }
  };
  attempt(() => (append && existsSync(path) ? endLastLine(path) : replaceFile(path, '')));
  return (event) => attempt(() => appendFileSync(path, toLine(event)));
}

export function cellStart(i: number, cell: Cell, category: string): EvalEvent {
  return { ts: timestamp(), type: 'cell_start', i, ...cell, category };
}

export function cellDone(i: number, cell: Cell, row: Response, cut_off?: string): EvalEvent {
  const { ok, ttft_s, e2e_s, decode_tps, completion_tokens, content_empty, error, reasoning_chars = 0 } = row;
  const outcome = { ok, ttft_s, e2e_s, decode_tps, completion_tokens, content_empty, error, reasoning_chars };
  return { ts: timestamp(), type: 'cell_done', i, ...cell, ...outcome, category: row.category, cut_off };
}
