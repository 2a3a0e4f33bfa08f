import { sessionLabel } from '@touchstone/batcher';
import { hashPath, type Ledger, type StoredProject } from '@touchstone/ledger';
import type { LeftOut, Projects } from '@touchstone/projects';
import { topOf, unmaskPath } from '@touchstone/projects';
import { type Redactor, userNamesIn } from '@touchstone/redact';
import { discoverLogs, identifyLog, type LogInfo, readLog, type SessionEvent } from '@touchstone/transcripts';
import { placeIn } from './incident.js';
import type { PastSession } from './turns.js';

export interface HistoryOptions {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  /** Where to look for logs that were never judged. Default: the agents' own folders. */
  readonly paths?: readonly string[];
  /** Given where the history is to be sent. What it leaves out is not read. */
  readonly leftOut?: LeftOut;
}

/** Every log of a project that is on this machine, judged or not. */
export interface History {
  /** Oldest first. */
  readonly logs: readonly { readonly info: LogInfo; readonly session: string; open(): PastSession }[];
  /** Judged sessions whose logs are gone, or could not be read. */
  readonly gone: { readonly session: string; readonly path: string; readonly agent?: string | null }[];
}

export async function projectHistory(
  project: StoredProject,
  { ledger, redactor, paths, leftOut }: HistoryOptions,
  projects: Projects,
): Promise<History> {
  const stored = (await ledger.logs.list()).filter((log) => log.projectId === project.id && log.session !== null);
  const discovered = (await discoverLogs({ paths, onUnreadable: () => {} })).map(({ path }) => path);
  const hashes = new Set(discovered.map(hashPath));
  const elsewhere = stored.flatMap(({ path, pathHash }) =>
    hashes.has(pathHash) ? [] : unmaskPath(path, redactor).filter((real) => hashPath(real) === pathHash),
  );
  const judged = new Set(stored.map(({ pathHash }) => pathHash));
  const forgotten = (await ledger.forgotten()).sessions;
  const gone: History['gone'] = [];
  const logs: History['logs'][number][] = [];

  async function* eventsOf(info: LogInfo, session: string): AsyncIterable<SessionEvent> {
    try {
      for await (const { lines } of readLog(info, { redactor, leaveOut: leftOut?.testFor(info) })) {
        const events = lines.flatMap((line) => line.events);
        // A fork holds copies of the events of a session that may have been forgotten.
        const owners = forgotten.size > 0 ? await ledger.logs.judgedIn(events.map(({ key }) => key)) : undefined;
        yield* events.filter(({ key }) => owners?.get(key)?.session !== null);
      }
    } catch {
      if (!gone.some((log) => log.session === session))
        gone.push({ session, agent: info.agent, path: redactor.redact(info.path) });
    }
  }

  const infos: LogInfo[] = [];
  for (const path of [...discovered, ...elsewhere]) {
    const info = await identifyLog({ path, size: 0, mtimeMs: 0 }).catch(() => undefined);
    if (info && !info.subagent) infos.push(info);
  }
  projects.seeAll(infos);
  for (const info of infos) {
    const session = sessionLabel(info.sessionId, redactor);
    const sighting = projects.see(info);
    const isOwn = judged.has(hashPath(info.path)) || projects.book.head(sighting.id) === projects.book.head(project.id);
    if (forgotten.has(session) || !isOwn || leftOut?.verdict(sighting)) continue;
    const masked = (path = project.root): string => redactor.redact(path, undefined, userNamesIn(info.cwd));
    const place = placeIn(masked(topOf(sighting)), masked(info.cwd));
    logs.push({ info, session, open: () => ({ id: session, place, events: eventsOf(info, session) }) });
  }
  const found = new Set(logs.map(({ session }) => session));
  for (const { session, agent, path } of stored)
    if (session && !found.has(session)) gone.push({ session, agent, path: redactor.redact(path) });
  return { logs: logs.sort((a, b) => (a.info.startedAt ?? '').localeCompare(b.info.startedAt ?? '')), gone };
}
