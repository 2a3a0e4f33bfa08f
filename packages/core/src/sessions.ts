import { usablePath } from '@touchstone/host';
import { type ListOptions, listSessions, type ReadSessionOptions, readSession, Shelf } from '@touchstone/sessions';
import { unrecognisedAmong } from '@touchstone/transcripts';
import type { SessionList, SessionPage } from '@touchstone/views';
import { setUp, type Warns } from './set-up.js';
import { withLedger } from './store.js';

interface Where extends Warns {
  /** Logs, and folders of them. The default is the agents' own folders, and the sessions that the store knows. */
  readonly paths?: readonly string[];
}

export interface SessionsRequest extends Where, ListOptions {}
export interface SessionRequest extends Where, ReadSessionOptions {}

async function withShelf<Result>(where: Where, work: (shelf: Shelf) => Promise<Result>): Promise<Result> {
  const { settings, redactor } = setUp();
  const { redact: masking, excludeProjects } = settings;
  const paths = where.paths?.map(usablePath);
  for (const fault of await unrecognisedAmong(paths)) where.onWarning?.(fault);
  return withLedger(async (ledger) => work(await Shelf.read({ ledger, redactor, masking, excludeProjects, paths })));
}

/** Lists and searches sessions, judged or not. Those of excluded and forgotten projects are left out. */
export function sessions(request: SessionsRequest = {}): Promise<SessionList> {
  return withShelf(request, (shelf) => listSessions(shelf, request));
}

/** Reads a page of one session, by its id, the start of that, or the id of one of its findings. */
export function session(id: string, request: SessionRequest = {}): Promise<SessionPage> {
  return withShelf(request, (shelf) => readSession(shelf, id, request));
}
