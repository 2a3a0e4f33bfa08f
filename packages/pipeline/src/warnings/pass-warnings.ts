import { hash } from 'node:crypto';
import type { Ledger } from '@touchstone/ledger';

/** More sessions than this are not named one by one. */
const MOST_NAMED = 3;

/** Notices know a session by this hash, so that they hold nothing of one that has been forgotten. */
export function sessionKey(session: string): string {
  return hash('sha256', session, 'hex').slice(0, 16);
}

/** The sessions whose records were dropped for the model's faults, and that have not been read again since. */
export async function doubtedSessions(ledger: Ledger): Promise<string[]> {
  const keys = new Set((await ledger.notices()).doubted);
  if (keys.size === 0) return [];
  const sessions = await ledger.logs.judgedSessions();
  return sessions.flatMap(({ id }) => (keys.has(sessionKey(id)) ? id : []));
}

/** The command that reads these doubted sessions again. */
export function rereadCommand(sessions: readonly string[]): string {
  return `touchstone judge --rejudge ${sessions.length > MOST_NAMED ? '--doubted' : `--session ${sessions.join(' ')}`}`;
}

/** Says that the findings of these sessions cannot be relied on, and what to do. */
export function droppedWarning(sessions: readonly string[]): string {
  const [which, it] = sessions.length === 1 ? ['1 session', 'it'] : [`${sessions.length} sessions`, 'them'];
  return `Findings may be missing from ${which}: most of the model's records were dropped, because it misquoted the log or named no session. Read ${it} again, with a stronger model if you can: \`${rereadCommand(sessions)}\`.`;
}

/** Finished sentences for whatever past passes left in doubt. */
export async function passWarnings(ledger: Ledger): Promise<string[]> {
  const doubted = await doubtedSessions(ledger);
  return doubted.length > 0 ? [droppedWarning(doubted)] : [];
}
