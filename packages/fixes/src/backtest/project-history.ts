import { sessionLabel } from '@touchstone/batcher';
import { hashPath, type Ledger, type StoredProject } from '@touchstone/ledger';
import type { LeftOut, Projects, Sighting } from '@touchstone/projects';
import { topOf, unmaskPath } from '@touchstone/projects';
import { type Redactor, userNamesIn } from '@touchstone/redact';
import {
  discoverLogs,
  identifyLog,
  type LogInfo,
  type ReadOptions,
  readLog,
  type SessionEvent,
} from '@touchstone/transcripts';
import { placeIn } from './incident.js';
import { mergeByTime } from './merge-by-time.js';
import type { PastSession } from './turns.js';

export interface HistoryOptions {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  /** Where to look for logs that were never judged. Default: the agents' own folders. */
  readonly paths?: readonly string[];
  /** Given where the history is to be sent. What it leaves out is not read. */
  readonly leftOut?: LeftOut;
  /** Leaves out the judged logs that are not under `paths`. */
  readonly onlyPaths?: boolean;
  /** Stands in for `identifyLog`, for a caller that remembers its answers. A size of 0 is not known. */
  readonly identify?: typeof identifyLog;
}

/** Every log of a project that is on this machine, judged or not. */
export interface History {
  /** Oldest first. */
  readonly logs: readonly { readonly info: LogInfo; readonly session: string; open(): PastSession }[];
  /** Judged sessions whose logs are gone, or could not be read. */
  readonly gone: { readonly session: string; readonly path: string; readonly agent?: string | null }[];
}

export function projectHistory(project: StoredProject, options: HistoryOptions, projects: Projects): Promise<History> {
  return historyOf([project], options, projects);
}

/** The logs of a session's subagents, and of theirs. */
function subagentsOf({ agent, sessionId }: LogInfo, byParent: ReadonlyMap<string, readonly LogInfo[]>): LogInfo[] {
  const ids = new Set([sessionId]);
  const found: LogInfo[] = [];
  for (const id of ids)
    for (const info of byParent.get(`${agent} ${id}`) ?? []) {
      found.push(info);
      ids.add(info.sessionId);
    }
  return found;
}

/** The history of some projects, or else of all. They may be picked once every log's project is known. */
export async function historyOf(
  wanted: readonly StoredProject[] | ((seen: readonly Sighting[]) => readonly StoredProject[]) | undefined,
  { ledger, redactor, paths, leftOut, onlyPaths, identify = identifyLog }: HistoryOptions,
  projects: Projects,
): Promise<History> {
  const known = (await ledger.logs.list()).filter((log) => log.session !== null);
  const discovered = await discoverLogs({ paths, onUnreadable: () => {} });
  const hashes = new Set(discovered.map(({ path }) => hashPath(path)));
  const mayBeOwn = known.filter((log) => !Array.isArray(wanted) || wanted.some(({ id }) => id === log.projectId));
  const elsewhere = (onlyPaths ? [] : mayBeOwn).flatMap(({ path, pathHash }) =>
    hashes.has(pathHash) ? [] : unmaskPath(path, redactor).filter((real) => hashPath(real) === pathHash),
  );
  const forgotten = (await ledger.forgotten()).sessions;
  const gone: History['gone'] = [];
  const logs: History['logs'][number][] = [];

  async function* eventsOf(
    info: LogInfo,
    session: string,
    asHooks?: ReadOptions['asHooks'],
  ): AsyncIterable<SessionEvent> {
    try {
      for await (const { lines } of readLog(info, {
        redactor,
        leaveOut: leftOut?.testFor(info),
        asHooks,
        resumable: false,
      })) {
        const events = lines.flatMap((line) => line.events);
        // A fork holds copies of the events of a session that may have been forgotten.
        const owners = forgotten.size > 0 ? await ledger.logs.judgedIn(events.map(({ key }) => key)) : undefined;
        yield* events.filter(({ key }) => owners?.get(key)?.session !== null);
      }
    } catch {
      if (!info.subagent && !gone.some((log) => log.session === session))
        gone.push({ session, agent: info.agent, path: redactor.redact(info.path) });
    }
  }

  const infos: LogInfo[] = [];
  const subagents = new Map<string, LogInfo[]>();
  for (const file of [...discovered, ...elsewhere.map((path) => ({ path, size: 0, mtimeMs: 0 }))]) {
    const info = await identify(file).catch(() => undefined);
    const parent = `${info?.agent} ${info?.parentId ?? info?.sessionId}`;
    if (info?.subagent) subagents.set(parent, [...(subagents.get(parent) ?? []), info]);
    else if (info) infos.push(info);
  }
  projects.seeAll(infos);
  const own = typeof wanted === 'function' ? wanted(infos.map((info) => projects.see(info))) : wanted;
  const isSame = (one: string, other: string): boolean => projects.book.head(one) === projects.book.head(other);
  const stored = known.filter((log) => own?.some(({ id }) => id === log.projectId) ?? true);
  const judged = new Set(stored.map(({ pathHash }) => pathHash));
  const glances = new Map<string, Sighting>();
  const isOpen = (info: LogInfo): boolean =>
    !forgotten.has(sessionLabel(info.sessionId, redactor)) &&
    !leftOut?.verdict(info.subagent ? projects.glance(info) : projects.see(info)) &&
    leftOut?.admitsAgent(info) !== false;

  for (const info of infos) {
    const session = sessionLabel(info.sessionId, redactor);
    const sighting = projects.see(info);
    const isOwn = !own || judged.has(hashPath(info.path)) || own.some(({ id }) => isSame(id, sighting.id));
    if (!isOwn || !isOpen(info)) continue;
    const masked = (path = own?.[0]?.root ?? ''): string => redactor.redact(path, undefined, userNamesIn(info.cwd));
    const place = placeIn(masked(topOf(sighting)), masked(info.cwd));
    // A session may move to another checkout of its project.
    const checkoutAt = (cwd: string): string | undefined => {
      const there = glances.get(cwd) ?? projects.glance({ cwd });
      glances.set(cwd, there);
      return isSame(there.id, sighting.id) ? topOf(there) : undefined;
    };
    const asHooks = (log: LogInfo): AsyncIterable<SessionEvent> => eventsOf(log, session, { topOf: checkoutAt });
    const open = (): PastSession => ({
      id: session,
      place,
      events: eventsOf(info, session),
      asHooks: mergeByTime(
        asHooks(info),
        subagentsOf(info, subagents)
          .filter(isOpen)
          .map((log) => ({ startedAt: log.startedAt, events: asHooks(log) })),
      ),
    });
    logs.push({ info, session, open });
  }
  const found = new Set(infos.map(({ sessionId }) => sessionLabel(sessionId, redactor)));
  for (const { session, agent, path, projectId } of onlyPaths ? [] : stored)
    if (session && !found.has(session) && !(projectId && leftOut?.coversProject(projectId)))
      gone.push({ session, agent, path: redactor.redact(path) });
  return { logs: logs.sort((a, b) => (a.info.startedAt ?? '').localeCompare(b.info.startedAt ?? '')), gone };
}
