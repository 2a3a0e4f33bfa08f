import { sessionLabel } from '@touchstone/batcher';
import { hashPath, type Ledger, type LogFileIdentity, type LogIdentity, type StoredLog } from '@touchstone/ledger';
import { type Redactor, userNamesIn } from '@touchstone/redact';
import { discoverLogs, isCompressed, type LogFile, type LogInfo, logSize, projectOf } from '@touchstone/transcripts';
import { isUnchanged } from './all-judged.js';
import { identifyLog, requireLogs, unreadableReason } from './identify-log.js';
import { matchesProject } from './match-project.js';

/** Which logs to look at. */
export interface LogSelection {
  /** Files and folders. The default is the agents' own log folders. */
  readonly paths?: readonly string[];
  /** A project's name or path. */
  readonly project?: string;
  readonly excludeProjects?: readonly string[];
  /** Only sessions that were active at or after this time. */
  readonly since?: Date;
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
  /** The hashed paths of all the files that were found, changed or not. */
  readonly found: ReadonlySet<string>;
  readonly warnings: readonly string[];
}

function isSelected(log: UnreadLog, selection: LogSelection, redactor: Redactor): boolean {
  const { project, excludeProjects = [], since, select } = selection;
  const names = (given: string): boolean => matchesProject(given, log.project, redactor, log.info.cwd);
  if (project !== undefined && !names(project)) return false;
  if (since && log.activeMs < since.getTime()) return false;
  return !excludeProjects.some(names) && (select?.(log) ?? true);
}

/** Finds the logs that have changed since they were judged. It opens no other. */
export async function findUnread(ledger: Ledger, redactor: Redactor, selection: LogSelection): Promise<Unread> {
  const files = await discoverLogs({ paths: selection.paths });
  await requireLogs(selection.paths);
  const rows = new Map((await ledger.logs.list()).map((row) => [row.pathHash, row]));
  const forgotten = await ledger.forgotten();
  const logs: UnreadLog[] = [];
  const ignored: LogFileIdentity[] = [];
  const ofForgotten: LogFileIdentity[] = [];
  const found = new Set<string>();
  const warnings: string[] = [];

  for (const file of files) {
    const pathHash = hashPath(file.path);
    found.add(pathHash);
    const row = rows.get(pathHash);
    const again = Boolean(row?.session && (selection.rejudge || row.deferred));
    if (isUnchanged(file, row) && !again) continue;
    if (selection.consider?.(file) === false) continue;

    const identity = { ...file, shownPath: redactor.redact(file.path) };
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
    if (forgotten.sessions.has(session)) ofForgotten.push(identity);
    if (forgotten.sessions.has(session) || forgotten.projects.has(project.id)) continue;
    const stored = row?.session === session ? row : undefined;
    const read = stored && !again && stored.bytesRead <= identity.size ? stored.bytesRead : 0;
    const { agent, startedAt, lastActiveAt } = info;
    const activeMs = Date.parse(lastActiveAt ?? '') || file.mtimeMs;
    const log = {
      ...identity,
      shownPath: redactor.redact(file.path, undefined, userNamesIn(info.cwd)),
      session,
      project,
      agent,
      startedAt,
      lastActiveAt,
      info,
      stored,
      activeMs,
      unreadBytes: identity.size - read,
    };
    if (isSelected(log, selection, redactor)) logs.push(log);
  }
  // Discovery sorts by path and this sort is stable, so the order, and with it every packet, is reproducible.
  return { logs: logs.sort((a, b) => b.activeMs - a.activeMs), ignored, forgotten: ofForgotten, found, warnings };
}

/** Puts a session ahead of its forks, so that the history they share is judged where it happened. */
export function originalsFirst<Log extends { readonly info: LogInfo }>(logs: readonly Log[]): Log[] {
  const order = (a = '', b = ''): number => Number(a > b) - Number(a < b);
  return logs.toSorted(
    ({ info: a }, { info: b }) => order(a.startedAt, b.startedAt) || order(a.lastActiveAt, b.lastActiveAt),
  );
}
