import { sessionLabel } from '@touchstone/batcher';
import {
  hashPath,
  type Ledger,
  type LogFileIdentity,
  type LogIdentity,
  type PassedOverLogs,
  type StoredLog,
} from '@touchstone/ledger';
import { type Redactor, userNamesIn } from '@touchstone/redact';
import {
  discoverLogs,
  isCompressed,
  type LogFile,
  type LogInfo,
  logSize,
  projectOf,
  realOrGiven,
} from '@touchstone/transcripts';
import { isUnchanged } from './all-judged.js';
import { identifyLog, requireLogs, unreadableReason } from './identify-log.js';
import { matchesProject } from './match-project.js';
import { type LogFilters, PassOver } from './pass-over.js';

/** Which logs to look at. */
export interface LogSelection extends LogFilters {
  /** Files and folders. The default is the agents' own log folders. */
  readonly paths?: readonly string[];
  /** Also logs that have been judged, from their start. */
  readonly rejudge?: boolean;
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
}

export interface Unread {
  /** Newest first. */
  readonly logs: readonly UnreadLog[];
  /** Changed files that hold nothing to judge. */
  readonly ignored: readonly LogFileIdentity[];
  /** Changed logs of sessions that were forgotten. */
  readonly forgotten: readonly LogFileIdentity[];
  /** The notes on logs that were left alone, if they differ from the store's. */
  readonly passedOver?: PassedOverLogs;
  /** The hashed paths of all the files that were found, changed or not. */
  readonly found: ReadonlySet<string>;
  readonly warnings: readonly string[];
}

/** Finds the logs that have changed since they were judged, or last passed over for a reason that holds. It opens no other. */
export async function findUnread(ledger: Ledger, redactor: Redactor, selection: LogSelection): Promise<Unread> {
  const files = await discoverLogs({ paths: selection.paths });
  const rows = new Map((await ledger.logs.list()).map((row) => [row.pathHash, row]));
  const passOver = new PassOver(selection, await ledger.forgotten());
  const storedNotes = await ledger.logs.passedOver();
  const notes = new Map(Object.entries(storedNotes));
  const knownLogs = new Set<string>();
  const logs: UnreadLog[] = [];
  const ignored: LogFileIdentity[] = [];
  const ofForgotten: LogFileIdentity[] = [];
  const found = new Set<string>();
  const warnings: string[] = [];
  const identityOf = (file: LogFile): LogFileIdentity => ({ ...file, shownPath: redactor.redact(file.path) });

  for (const file of files) {
    const pathHash = hashPath(file.path);
    found.add(pathHash);
    const row = rows.get(pathHash);
    const again = Boolean(row?.session && (selection.rejudge || row.deferred));
    const settled = isUnchanged(file, row) && !again;
    // A project's folder may have moved since the note was made, and `rejudge` is the way to look again.
    if (settled || selection.rejudge || !isUnchanged(file, notes.get(pathHash))) notes.delete(pathHash);
    const earlier = notes.get(pathHash);
    if (earlier || (settled && row?.bytesRead)) knownLogs.add(file.path);
    if (settled || selection.consider?.(file) === false) continue;
    if (earlier && passOver.covers(earlier)) {
      if (passOver.isOfForgottenSession(earlier)) ofForgotten.push({ ...identityOf(file), size: earlier.size });
      continue;
    }

    const identity = { ...identityOf(file) };
    let info: LogInfo | undefined;
    try {
      info = await identifyLog(file);
      if (info && isCompressed(file.path)) identity.size = await logSize(file.path);
    } catch (error) {
      const reason = unreadableReason(error, redactor);
      if (reason) warnings.push(reason);
      continue;
    }
    if (!info || info.subagent) {
      ignored.push(identity);
      continue;
    }

    const session = sessionLabel(info.sessionId, redactor);
    const project = projectOf(info.cwd, redactor);
    const { agent, cwd, startedAt, lastActiveAt } = info;
    const activeMs = Date.parse(lastActiveAt ?? '') || file.mtimeMs;
    const isOf = (given: string): boolean => matchesProject(given, project, redactor, cwd);
    const opened = { session, projectId: project.id, cwd, isOf };
    const marks = new Set([...(earlier?.marks ?? []), ...passOver.marksOf(opened)]);
    const note = { size: identity.size, mtimeMs: file.mtimeMs, activeMs, marks: [...marks] };
    if (passOver.covers(note)) {
      if (passOver.isOfForgottenSession(note)) ofForgotten.push(identity);
      if (passOver.marksLast(opened)) notes.set(pathHash, note);
      continue;
    }

    const stored = row?.session === session ? row : undefined;
    const read = stored && !again && stored.bytesRead <= identity.size ? stored.bytesRead : 0;
    const log = {
      ...identity,
      shownPath: redactor.redact(file.path, undefined, userNamesIn(cwd)),
      session,
      project,
      agent,
      automated: info.automated,
      startedAt,
      lastActiveAt,
      info,
      stored,
      activeMs,
      unreadBytes: identity.size - read,
    };
    if (selection.select?.(log) ?? true) logs.push(log);
  }
  await requireLogs(selection.paths?.filter((path) => !knownLogs.has(realOrGiven(path))));

  const sameNotes =
    notes.size === Object.keys(storedNotes).length && [...notes].every(([key, note]) => note === storedNotes[key]);
  const passedOver = sameNotes ? undefined : Object.fromEntries(notes);
  // Discovery sorts by path and this sort is stable, so the order, and with it every packet, is reproducible.
  logs.sort((a, b) => b.activeMs - a.activeMs);
  return { logs, ignored, forgotten: ofForgotten, passedOver, found, warnings };
}

/** Puts a session ahead of its forks, so that the history they share is judged where it happened. */
export function originalsFirst<Log extends { readonly info: LogInfo }>(logs: readonly Log[]): Log[] {
  const order = (a = '', b = ''): number => Number(a > b) - Number(a < b);
  return logs.toSorted(
    ({ info: a }, { info: b }) => order(a.startedAt, b.startedAt) || order(a.lastActiveAt, b.lastActiveAt),
  );
}
