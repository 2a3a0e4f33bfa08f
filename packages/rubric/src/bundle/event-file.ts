import { appendFileSync } from 'node:fs';
import { toLine } from './python-json.js';
import { replaceFile } from './replace-file.js';

/**
 * Starts an event file afresh, and returns the function that appends to it. Events only feed the monitor, so a
 * failure is reported once and never fails the run.
 */
export function startEventFile<Event extends object>(
  path: string,
  onWarning: (message: string) => void,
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
  attempt(() => replaceFile(path, ''));
  return (event) => attempt(() => appendFileSync(path, toLine(event)));
}
