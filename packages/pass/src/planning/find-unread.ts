import { sessionLabel } from '@touchstone/batcher';
import { realOrGiven } from '@touchstone/host';
import {
  hashPath,
  type Ledger,
  type LogFileIdentity,
  type LogIdentity,
  type PassedOverLogs,
  type StoredLog,
} from '@touchstone/ledger';
import type { Sighting, WithheldLog } from '@touchstone/projects';
import { type ConsentOptions, LeftOut, Projects } from '@touchstone/projects';
import { type Redactor, userNamesIn } from '@touchstone/redact';
import {
  discoverLogs,
  identifyLog,
  isCompressed,
  type LogFile,
  type LogInfo,
  logSize,
  unreadableReason,
  unrecognisedAmong,
} from '@touchstone/transcripts';
import { isUnchanged } from './all-judged.js';
import { type LogFilters, PassOver } from './pass-over.js';

/** Which logs to look at. */
export interface LogSelection extends LogFilters, ConsentOptions {
  /** Files and folders. The default is the agents' own log folders. */
  readonly paths?: readonly string[];
  /** Also logs that have been judged, from their start. */
  readonly rejudge?: boolean;
  /** Only the sessions whose ids begin with one of these. */
  readonly sessions?: readonly string[];
  /** Only the sessions of these agents. */
  readonly agents?: readonly string[];
  /** Whether a file is worth opening. */
  readonly consider?: (file: LogFile) => boolean;
  readonly select?: (log: UnreadLog) => boolean;
}

export interface UnreadLog extends LogIdentity {
  readonly info: LogInfo;
  /** The store's row for this session in this file. */
  readonly stored?: StoredLog;
  readonly unreadBytes: number;
  /** When it was last active: by the log's own clock, or else the file's. */
  readonly activeMs: number;
  /** The folders of the bindings that decide where it may go. */
  readonly boundBy?: readonly string[];
}

export interface Unread {
  /** Newest first. */
  readonly logs: readonly UnreadLog[];
  /** Changed files that hold nothing to judge. */
  readonly ignored: readonly LogFileIdentity[];
  /** Changed logs of sessions that were forgotten. */
  readonly forgotten: readonly LogFileIdentity[];
  /** Logs that the user has not excluded, and that may not be sent all the same. */
  readonly withheld: readonly WithheldLog<UnreadLog>[];
  /** The notes on logs that were left alone, if they differ from the store's. */
  readonly passedOver?: PassedOverLogs;
  /** The hashed paths of all the files that were found, changed or not. */
  readonly found: ReadonlySet<string>;
  /** One for each log or folder that could not be read. */
  readonly warnings: readonly string[];
  /** One for each file that was named, and is no log. */
  readonly unrecognised: readonly string[];
  /** With all that these logs have shown. */
  readonly projects: Projects;
}

interface OpenedLog {
  readonly identity: LogFileIdentity;
  readonly info: LogInfo;
  readonly row?: StoredLog;
  /** It is to be read from its start. */
  readonly again: boolean;
}

/** The test for `--project`. A name must mean one project among those that could be judged. */
function projectTest(given: string | undefined, projects: Projects, leftOut: LeftOut): (sighting: Sighting) => boolean {
  if (given === undefined) return () => true;
  const naming = projects.named(given);
  const open = projects.list().filter(({ id }) => !leftOut.coversProject(id));
  const [meant] = naming.folder ? [] : projects.meant(given, open);
  return (sighting) => (meant ? projects.book.head(sighting.id) === meant.id : projects.matches(naming, sighting));
}

/** Finds the logs that have changed since they were judged, or last passed over for a reason that holds. It opens no other. */
export async function findUnread(ledger: Ledger, redactor: Redactor, selection: LogSelection): Promise<Unread> {
  const warnings: string[] = [];
  const warn = (error: unknown): void => {
    const reason = unreadableReason(error, redactor);
    if (reason) warnings.push(reason);
  };
  const files = await discoverLogs({ paths: selection.paths, onUnreadable: (_, error) => warn(error) });
  const rows = new Map((await ledger.logs.list()).map((row) => [row.pathHash, row]));
  const forgotten = await ledger.forgotten();
  const projects = await Projects.read(ledger, redactor);
  const leftOut = new LeftOut(projects, selection, forgotten.projects);
  if (selection.project !== undefined) projects.seeFolder(selection.project);
  const rules = (): PassOver =>
    new PassOver(
      selection,
      forgotten,
      projects.book.links.map(({ from, to }) => from + to),
    );
  let passOver = rules();
  const storedNotes = await ledger.logs.passedOver();
  const notes = new Map(Object.entries(storedNotes));
  const knownLogs = new Set<string>();
  const opened: OpenedLog[] = [];
  const ignored: LogFileIdentity[] = [];
  const ofForgotten: LogFileIdentity[] = [];
  const found = new Set<string>();
  const identityOf = (file: LogFile): LogFileIdentity => ({ ...file, shownPath: redactor.redact(file.path) });

  for (const file of files) {
    const pathHash = hashPath(file.path);
    found.add(pathHash);
    const row = rows.get(pathHash);
    const again = Boolean(row?.session && (selection.rejudge || row.deferred));
    const settled = isUnchanged(file, row) && !again;
    const note = notes.get(pathHash);
    const standing = !selection.rejudge && isUnchanged(file, note) ? note : undefined;
    if (settled) notes.delete(pathHash);
    if (standing || (settled && row?.bytesRead)) knownLogs.add(file.path);
    if (settled || selection.consider?.(file) === false) continue;
    if (standing && passOver.covers(standing)) {
      if (passOver.isOfForgottenSession(standing)) ofForgotten.push({ ...identityOf(file), size: standing.size });
      continue;
    }
    try {
      const info = await identifyLog(file);
      const identity = {
        ...identityOf(file),
        size: info && isCompressed(file.path) ? await logSize(file.path) : file.size,
      };
      if (!info || info.subagent) ignored.push(identity);
      else opened.push({ identity, info, row, again });
    } catch (error) {
      warn(error);
    }
  }
  const unrecognised = await unrecognisedAmong(selection.paths, (path) => knownLogs.has(realOrGiven(path)));

  // One log may show what project another's folder belonged to, so nothing is decided until all are seen.
  projects.seeAll(opened.map(({ info }) => info));
  passOver = rules();
  const isInProject = projectTest(selection.project, projects, leftOut);
  const ids = new Set(opened.map(({ info }) => sessionLabel(info.sessionId, redactor)));
  const isWanted = (session: string): boolean =>
    selection.sessions?.some((id) => (ids.has(id) ? session === id : session.startsWith(id))) ?? true;
  const logs: UnreadLog[] = [];
  const withheld: WithheldLog<UnreadLog>[] = [];
  for (const { identity, info, row, again } of opened) {
    const pathHash = hashPath(identity.path);
    const session = sessionLabel(info.sessionId, redactor);
    const sighting = projects.see(info);
    const project = projects.project(sighting.id);
    const verdict = leftOut.verdict(sighting);
    const { agent, automated, cwd, startedAt, lastActiveAt } = info;
    const activeMs = Date.parse(lastActiveAt ?? '') || identity.mtimeMs;
    // What a merge alone excludes comes back when the merge is undone.
    const lasts =
      verdict?.reason === 'excluded' && !projects.book.members(sighting.id).some((id) => projects.book.wasMerged(id));
    const facts = {
      session,
      projectId: project.id,
      cwd,
      automated,
      excludedBy: lasts ? verdict.entries : [],
      outside: !isInProject(sighting),
    };
    const note = {
      size: identity.size,
      mtimeMs: identity.mtimeMs,
      activeMs,
      marks: passOver.marksOf(facts, notes.get(pathHash)),
    };
    if (passOver.covers(note)) {
      if (passOver.isOfForgottenSession(note)) ofForgotten.push(identity);
      if (passOver.marksLast(facts) || lasts) notes.set(pathHash, note);
      continue;
    }
    if (!isWanted(session) || verdict?.reason === 'excluded' || verdict?.reason === 'forgotten') continue;

    const stored = row?.session === session ? row : undefined;
    const read = stored && !again && stored.bytesRead <= identity.size ? stored.bytesRead : 0;
    const log = {
      ...identity,
      shownPath: redactor.redact(identity.path, undefined, userNamesIn(cwd)),
      session,
      project,
      ownProjectId: sighting.id,
      boundBy: leftOut.bindingsOf(sighting).map(({ folder }) => folder),
      agent,
      agentVersion: info.agentVersion,
      agentModel: info.agentModel,
      automated,
      startedAt,
      lastActiveAt,
      info,
      stored,
      activeMs,
      unreadBytes: identity.size - read,
    };
    if (selection.agents?.includes(agent) === false || selection.select?.(log) === false) continue;
    if (verdict) withheld.push({ log, verdict });
    else if (leftOut.admitsAgent(info)) logs.push(log);
  }

  const sameNotes =
    notes.size === Object.keys(storedNotes).length && [...notes].every(([key, note]) => note === storedNotes[key]);
  const passedOver = sameNotes ? undefined : Object.fromEntries(notes);
  // Discovery sorts by path and this sort is stable, so the order, and with it every packet, is reproducible.
  logs.sort((a, b) => b.activeMs - a.activeMs);
  return { logs, ignored, forgotten: ofForgotten, withheld, passedOver, found, warnings, unrecognised, projects };
}

/** Puts a session ahead of its forks, so that the history they share is judged where it happened. */
export function originalsFirst<Log extends { readonly info: LogInfo }>(logs: readonly Log[]): Log[] {
  const order = (a = '', b = ''): number => Number(a > b) - Number(a < b);
  return logs.toSorted(
    ({ info: a }, { info: b }) => order(a.startedAt, b.startedAt) || order(a.lastActiveAt, b.lastActiveAt),
  );
}
