import { stat } from 'node:fs/promises';
import { isOwnFault, PassInputError } from '@touchstone/host';
import type { Redactor } from '@touchstone/redact';
import { logKey, SOURCES } from '../agents/sources.js';
import { isCompressed } from '../files/decompress.js';
import type { LogFile, LogInfo } from '../types.js';
import { isOwnCall, placeOf, sessionsIn } from './discover-logs.js';

/** Describes a log without reading it through. Undefined when it is not a log of an agent that we know. */
export async function peekLog(path: string): Promise<LogInfo | undefined> {
  const sources = placeOf(path).keepers ?? SOURCES;
  // A file with no whole line yet can be told only by its name.
  for (const source of new Set([...sources.filter((each) => each.ownsName?.(path)), ...sources])) {
    const info = await source.peek(path, logKey(path));
    if (info) return info;
  }
  return undefined;
}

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

async function faultOf(path: string): Promise<string | undefined> {
  if (sessionsIn(path) || (await peekLog(path))) return undefined;
  const oneOf = (words: string[]): string =>
    new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(new Set(words));
  const [agents, suffixes] = [
    SOURCES.map(({ title }) => title),
    SOURCES.flatMap((each) => each.suffixes.slice(0, 2).filter((suffix) => !isCompressed(suffix))),
  ];
  return `${path} is not a ${oneOf(agents)} log: give a session's ${oneOf(suffixes)} file, or a folder of them.`;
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
    const fault = await faultOf(path).catch((error: Error) =>
      isOwnFault(error) ? Promise.reject(error) : error.message,
    );
    if (fault) faults.push(fault);
  }
  if (faults.length > 0 && faults.length === paths.length) throw new PassInputError(faults.join('\n'));
  return faults;
}
