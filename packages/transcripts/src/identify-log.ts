import { stat } from 'node:fs/promises';
import { isOwnFault, PassInputError } from '@touchstone/host';
import type { Redactor } from '@touchstone/redact';
import type { LogFile } from './discover-logs.js';
import { isOwnCall } from './own-call.js';
import { peekLog } from './peek-log.js';
import type { LogInfo } from './types.js';

/** What went wrong with a log file, or undefined if it has merely been deleted. A bug of ours is thrown on. */
export function unreadableReason(error: unknown, redactor: Redactor): string | undefined {
  if (isOwnFault(error)) throw error;
  const causes = [error, error instanceof Error ? error.cause : undefined];
  if (causes.some((cause) => (cause as NodeJS.ErrnoException | undefined)?.code === 'ENOENT')) return undefined;
  return redactor.redact(error instanceof Error ? error.message : String(error));
}

/** Recognises a file. Undefined if it is no log, or is one of the judge's own calls. */
export async function identifyLog({ path }: LogFile): Promise<LogInfo | undefined> {
  const info = await peekLog(path);
  return info?.cwd && isOwnCall(info.cwd) ? undefined : info;
}

/**
 * Other files in a folder are passed over, but a file that was named must be a log. Says so of each that is not, and
 * throws if nothing else was named.
 */
export async function unrecognisedAmong(
  paths: readonly string[] = [],
  isKnown: (path: string) => boolean = () => false,
): Promise<string[]> {
  const faults: string[] = [];
  for (const path of paths.filter((given) => !isKnown(given))) {
    const file = await stat(path).catch(() => undefined);
    if (!file?.isFile()) continue;
    const fault = await peekLog(path).then(
      (info) =>
        !info && `${path} is not a Claude Code, Codex or chat log: give a session's .jsonl file, or a folder of them.`,
      (error: Error) => (isOwnFault(error) ? Promise.reject(error) : error.message),
    );
    if (fault) faults.push(fault);
  }
  if (faults.length > 0 && faults.length === paths.length) throw new PassInputError(faults.join('\n'));
  return faults;
}
