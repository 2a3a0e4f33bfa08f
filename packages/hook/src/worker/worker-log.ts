import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Redacted } from '@touchstone/redact';

export const MAX_LOG_BYTES = 256 * 1024;
const MAX_LINE_LENGTH = 2000;

export function logFileIn(logFolder: string): string {
  return join(logFolder, 'hook.log');
}

/** Appends one line to the private log. A full log becomes `hook.log.1`, in place of the one before. */
export function appendToLog(file: string, text: Redacted): void {
  const line = `${new Date().toISOString()} [${process.pid}] ${text.replace(/\p{Cc}+/gu, ' ').slice(0, MAX_LINE_LENGTH)}\n`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    if (size + Buffer.byteLength(line) > MAX_LOG_BYTES) renameSync(file, `${file}.1`);
    appendFileSync(file, line, { mode: 0o600 });
  } catch {
    // Judging matters more than its log, and there is nowhere else to tell.
  }
}
