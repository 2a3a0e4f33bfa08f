import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { now } from '@touchstone/host';
import type { Redacted } from '@touchstone/redact';

export const MAX_LOG_BYTES = 256 * 1024;
/** How far a log may grow while it cannot be renamed. */
const MAX_UNROTATED_BYTES = 4 * MAX_LOG_BYTES;
const MAX_LINE_LENGTH = 2000;

export function logFileIn(logFolder: string): string {
  return join(logFolder, 'hook.log');
}

/** Windows refuses while a viewer has either file open, which may last for hours, so waiting would not help. */
function rotate(file: string): boolean {
  try {
    renameSync(file, `${file}.1`);
    return true;
  } catch {
    return false;
  }
}

/** Appends one line to the private log. A full log becomes `hook.log.1`, in place of the one before. */
export function appendToLog(file: string, text: Redacted): void {
  const line = `${new Date(now()).toISOString()} [${process.pid}] ${text.replace(/\p{Cc}+/gu, ' ').slice(0, MAX_LINE_LENGTH)}\n`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const size = (statSync(file, { throwIfNoEntry: false })?.size ?? 0) + Buffer.byteLength(line);
    const hasRoom = size <= MAX_LOG_BYTES || rotate(file) || size <= MAX_UNROTATED_BYTES;
    if (hasRoom) appendFileSync(file, line, { mode: 0o600 });
  } catch {
    // Judging matters more than its log, and there is nowhere else to tell.
  }
}
