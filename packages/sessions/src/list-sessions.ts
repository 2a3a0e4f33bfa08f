import { InputError } from '@touchstone/host';
import { PAGE_OF, patternOf, type SessionList, type SessionRow, searchWords } from '@touchstone/views';
import { conversationOf, excerptOf, isConversationKnown, titleOf } from './conversation.js';
import type { Shelf, Shelved } from './shelf.js';

export interface ListOptions {
  /** Words that a session's conversation, id, project, agent or teammate must hold, in any letter case. */
  readonly search?: string;
  /** A name, an id or a path. */
  readonly project?: string;
  readonly agent?: string;
  /** Only those that were active then or later. */
  readonly since?: Date;
  readonly withFindings?: boolean;
  readonly offset?: number;
  readonly limit?: number;
  /** After this long, a search opens no further log, and says how many it left. */
  readonly patienceMs?: number;
  readonly onRead?: (done: number, all: number) => void;
}

const BEFORE_MATCH = 40;

/** It keeps to the step that holds the place. */
function excerptAround(text: string, place: number): string {
  const [start, end] = [text.lastIndexOf('\0', place) + 1, text.indexOf('\0', place)];
  return excerptOf(text.slice(start, end < 0 ? undefined : end), Math.max(0, place - start - BEFORE_MATCH));
}

function projectIds(shelf: Shelf, among: SessionList['projects'], given: string): string[] {
  if (among.some(({ id }) => id === given)) return [given];
  shelf.projects.seeFolder(given);
  const meant = shelf.projects.meant(
    given,
    among.map(({ id, name }) => ({ id, name, root: shelf.projects.project(id).root })),
  );
  if (meant.length > 0) return meant.map(({ id }) => id);
  const names = [...new Set(among.map(({ name }) => name))].slice(0, 20).join(', ');
  throw new InputError(
    `No session that may be shown belongs to a project "${given}": ${names ? `use one of ${names}` : 'name the folder that holds its logs'}.`,
  );
}

/** Lists the sessions that match. Without a search, it opens only the logs of the page that is asked for. */
export async function listSessions(shelf: Shelf, options: ListOptions = {}): Promise<SessionList> {
  const { agent, since, withFindings, limit = PAGE_OF.sessions, patienceMs = Number.POSITIVE_INFINITY } = options;
  const rows = shelf.sessions.map(({ row }) => row);
  const projects = [...new Map(rows.map(({ project }) => [project.id, project])).values()].sort((a, b) =>
    a.name.localeCompare(b.name),
  );
  const agents = [...new Set(rows.flatMap((row) => row.agent ?? []))].sort();
  const ids = options.project ? projectIds(shelf, projects, options.project) : undefined;
  const candidates = shelf.sessions.filter(
    ({ row }) =>
      (!ids || ids.includes(row.project.id)) &&
      (!agent || row.agent === agent.toLowerCase()) &&
      (!withFindings || row.findings > 0) &&
      !(since && Date.parse(row.lastActiveAt ?? row.startedAt ?? '') < since.getTime()),
  );

  const patterns = searchWords({ q: options.search }).map(patternOf);
  const deadline = performance.now() + patienceMs;
  const found: { session: Shelved; excerpt?: string }[] = [];
  let unsearched = 0;
  for (const [index, session] of candidates.entries()) {
    const { id, project, agent: name, person } = session.row;
    const wanted = patterns.filter((pattern) => !pattern.test([id, project.name, name, person].join('\n')));
    if (wanted.length === 0) found.push({ session });
    else if (performance.now() > deadline && session.logs.length > 0 && !isConversationKnown(session)) unsearched++;
    else {
      options.onRead?.(index, candidates.length);
      const text = await conversationOf(shelf, session);
      const places = wanted.map((pattern) => text.search(pattern));
      if (!places.includes(-1)) found.push({ session, excerpt: excerptAround(text, places[0] ?? 0) });
    }
  }

  const { offset = 0 } = options;
  const sessions: SessionRow[] = [];
  for (const { session, excerpt } of found.slice(offset, offset + limit))
    sessions.push({ ...session.row, title: await titleOf(shelf, session), excerpt });
  return { sessions, offset, total: found.length, known: rows.length, unsearched, projects, agents };
}
