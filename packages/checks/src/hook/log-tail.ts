import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { type Fields, fieldsOf, textOf } from './adapter.js';

/** The near one is nearly always enough. The far one has room for a command's longest output. */
const TAIL_BYTES = [64 * 1024, 4 * 1024 * 1024];

function tailOf(path: string, bytes: number): string {
  const file = openSync(path, 'r');
  const { size } = fstatSync(file);
  const tail = Buffer.allocUnsafe(Math.min(size, bytes));
  const length = readSync(file, tail, 0, tail.length, size - tail.length);
  closeSync(file);
  return tail.toString('utf8', 0, length);
}

/** The last whole record that holds this text, near the end of a session's log. Undefined if there is no such log. */
export function lastRecord(log: unknown, text: string): Fields | undefined {
  for (const bytes of TAIL_BYTES) {
    try {
      const tail = tailOf(textOf(log), bytes);
      const at = tail.lastIndexOf(text);
      if (at >= 0) return fieldsOf(JSON.parse(tail.slice(tail.lastIndexOf('\n', at) + 1).split('\n', 1)[0] ?? ''));
    } catch {
      // The record begins further back, or the session keeps no log.
    }
  }
  return undefined;
}
