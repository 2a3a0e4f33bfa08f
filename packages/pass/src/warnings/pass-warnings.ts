import { dirname } from 'node:path';
import type { Doubt, Doubts, Ledger } from '@touchstone/ledger';
import { sessionKey } from './doubt-watch.js';

/** More sessions or paths than this are not named one by one. */
const MOST_NAMED = 3;

export interface DoubtedLog extends Doubt {
  readonly session: string;
  /** Redacted, so it may not be the real path. */
  readonly path: string;
}

const distinct = (values: readonly string[]): string[] => [...new Set(values)];

export const sessionsOf = (logs: readonly DoubtedLog[]): string[] => distinct(logs.map(({ session }) => session));

/** The logs that these doubts are about, or else the store's. A forgotten session has none. */
export async function doubtedLogs(ledger: Ledger, given?: Doubts): Promise<DoubtedLog[]> {
  const doubts = given ?? (await ledger.notices()).doubts ?? {};
  if (Object.keys(doubts).length === 0) return [];
  return (await ledger.logs.list()).flatMap(({ session, path }) => {
    const doubt = session && path && doubts[sessionKey(session)];
    return doubt ? [{ ...doubt, session, path }] : [];
  });
}

/** The sessions that past passes left in doubt, and that have not been read again since. */
export async function doubtedSessions(ledger: Ledger): Promise<string[]> {
  return sessionsOf(await doubtedLogs(ledger));
}

/** The logs' paths or folders as words of a command, if they are few, unmasked and safe in any shell. */
function pathWords(logs: readonly DoubtedLog[]): string[] | undefined {
  const files = distinct(logs.map(({ path }) => path));
  const paths = files.length > MOST_NAMED ? distinct(files.map((file) => dirname(file))) : files;
  if (paths.length > MOST_NAMED || paths.some((path) => /[^\p{L}\p{N} _.:/\\@+~-]/u.test(path))) return undefined;
  return paths.map((path) => (/[ \\]/.test(path) ? `"${path}"` : path));
}

/** Naming paths leaves the agents' own folders out, so logs that lie elsewhere take a command of their own. */
function rereadCommands(logs: readonly DoubtedLog[]): string {
  const command = (own: readonly DoubtedLog[], paths: readonly string[] | undefined): string[] => {
    if (own.length === 0) return [];
    const sessions = sessionsOf(own);
    const which = sessions.length > MOST_NAMED ? ['--doubted'] : ['--session', ...sessions];
    const words = ['touchstone judge', ...(paths ?? ['PATH']), '--rejudge', ...which].join(' ');
    return [`\`${words}\`${paths ? '' : ', where PATH is the logs or their folder'}`];
  };
  const named = logs.filter((log) => log.named);
  const found = logs.filter((log) => !log.named);
  return [...command(found, []), ...command(named, pathWords(named))].join(' and ');
}

/** A sentence for each kind of doubt, with the command that reads its sessions again. */
export function describeDoubts(logs: readonly DoubtedLog[]): string[] {
  const sentence = (kind: keyof Doubt, why: (it: string) => string): string[] => {
    const own = logs.filter((log) => log[kind]);
    const { length } = sessionsOf(own);
    if (length === 0) return [];
    const [which, it] = length === 1 ? ['1 session', 'it'] : [`${length} sessions`, 'them'];
    return [`Findings may be missing from ${which}: ${why(it)}: ${rereadCommands(own)}.`];
  };
  return [
    ...sentence(
      'dropped',
      (it) =>
        `most of the model's records were dropped, because their quotes or session ids did not match the log. Read ${it} again, with a stronger model if you can`,
    ),
    ...sentence(
      'unchecked',
      (it) =>
        `the server reported no token usage, so truncation of the prompt cannot be ruled out. Set context_tokens in the config to the size of the server's context, as in "context_tokens: 8192", and read ${it} again`,
    ),
  ];
}

/** Finished sentences for whatever past passes left in doubt. */
export async function passWarnings(ledger: Ledger): Promise<string[]> {
  return describeDoubts(await doubtedLogs(ledger));
}
