import type { MaskCounts, Redacted, Redactor } from '@touchstone/redact';
import type { SessionEvent } from './events.js';

/** The `agent` of a source, such as `claude-code`, `codex` or `chat`. */
export type Agent = string;

/** A session as it is listed, unopened. It may prove to be no log: `peekLog` tells. */
export interface LogFile {
  /** Absolute, with links resolved. Where a file holds many sessions, it ends in `#` and the session's id. */
  readonly path: string;
  /** With `mtimeMs`, it changes whenever the session does. `logSize` gives what a compressed log holds. */
  readonly size: number;
  readonly mtimeMs: number;
}

/** What the two ends of a log say about it. */
export interface LogInfo {
  readonly path: string;
  readonly agent: Agent;
  /** The session that this file belongs to; in a fork, not the one it was copied from. */
  readonly sessionId: string;
  /** The working directory as written in the log. Not redacted: never store or send it. */
  readonly cwd?: string;
  /** It ran in some project, and nothing says which. */
  readonly unplaced?: boolean;
  /** A subagent's own file. It holds no words of the person. In Claude Code it shares its parent's session id. */
  readonly subagent: boolean;
  /** The session that started it, for a subagent that has an id of its own. */
  readonly parentId?: string;
  /** The URL of the repository, where the log records one. It may hold credentials: never store or send it. */
  readonly remote?: string;
  /** The agent's version and its model, as they were when the session last ran. */
  readonly agentVersion?: string;
  readonly agentModel?: string;
  /** A program ran the session, as through an SDK, `claude -p` or `codex exec`. */
  readonly automated?: boolean;
  readonly startedAt?: string;
  readonly lastActiveAt?: string;
}

export interface Project {
  /** A hash of the root. Worktrees and subfolders of one repository share it. */
  readonly id: string;
  readonly name: Redacted;
  readonly root: Redacted;
}

/** The cursor of a source that keeps lines: a place between two of them. */
export interface ReadPosition {
  /** In a compressed log, this counts decompressed bytes. */
  readonly offset: number;
  /** CRC-32 of every byte before the offset, to notice a log that was rewritten. */
  readonly crc: number;
  /** What the agent's reader must remember across lines. Small, and never changed once handed out. */
  readonly state?: unknown;
}

/** The events of one line, row or message. */
export interface LogLine<Cursor = ReadPosition> {
  /** Reading from here gives this line's events again, and the same ones after it. */
  readonly start: Cursor;
  readonly events: readonly SessionEvent[];
  readonly masks?: MaskCounts;
}

export interface LogCounts {
  prompts: number;
  interruptions: number;
  rejections: number;
  toolCalls: number;
  /** Prompts that were typed mid-turn; part of `prompts`. */
  queuedPrompts: number;
  queueOnlyPrompts: number;
  approvalNotes: number;
  rejectionFeedback: number;
  answers: number;
  commands: number;
  /** Lines that are not one JSON object, or are over the size limit. */
  badLines: number;
  /** Lines of a type that the reader does not know. */
  unknownLines: number;
}

export function zeroCounts(): LogCounts {
  return {
    prompts: 0,
    interruptions: 0,
    rejections: 0,
    toolCalls: 0,
    queuedPrompts: 0,
    queueOnlyPrompts: 0,
    approvalNotes: 0,
    rejectionFeedback: 0,
    answers: 0,
    commands: 0,
    badLines: 0,
    unknownLines: 0,
  };
}

export interface LogChunk<Cursor = ReadPosition> {
  /** The lines of this stretch that gave events. */
  readonly lines: readonly LogLine<Cursor>[];
  /** The position after the stretch. */
  readonly end: Cursor;
  /** Totals since this read began. */
  readonly counts: Readonly<LogCounts>;
}

export interface ReadOptions<Cursor = ReadPosition> {
  readonly redactor: Redactor;
  /** Where to go on from. Check it with the source's `holds` first. */
  readonly from?: Cursor;
  /** The size at which the log was listed. A source may leave what came later for the next read. */
  readonly until?: number;
  /** False says that nothing will go on from this read, so its cursors need not hold. */
  readonly resumable?: boolean;
  /**
   * Whether what was done in this folder is to be left out. A notice then stands in its place. `remote` is given
   * for the working directory of another log whose history this one inherits, if that log records one.
   */
  readonly leaveOut?: (folder: string, remote?: string) => boolean;
  /**
   * Also gives what a hook would have seen: each call's place, refusals, hooks' words and subagents' calls. Such a
   * read starts at the top. `topOf` finds the checkout that holds a folder.
   */
  readonly asHooks?: { topOf(folder: string): string | undefined };
  /** Also gives what a judge needs to explain the agent's acts: hooks' words, diagnostics, modes and subagents' work. */
  readonly inFull?: boolean;
  readonly signal?: AbortSignal;
}
