import type { MaskCounts, Redacted, Redactor } from '@touchstone/redact';
import type { SessionEvent } from './events.js';

export type Agent = 'claude-code' | 'codex' | 'chat';

/** What the two ends of a log say about it. */
export interface LogInfo {
  readonly path: string;
  readonly agent: Agent;
  /** The session that this file belongs to; in a fork, not the one it was copied from. */
  readonly sessionId: string;
  /** The working directory as written in the log. Not redacted: never store or send it. */
  readonly cwd?: string;
  /** A subagent's own file. It holds no words of the person. In Claude Code it shares its parent's session id. */
  readonly subagent: boolean;
  /** The URL of the repository, where the log records one. It may hold credentials: never store or send it. */
  readonly remote?: string;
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

/** A place between two lines of a log, from which reading can go on. It survives JSON, and holds no raw text. */
export interface ReadPosition {
  /** In a compressed log, this counts decompressed bytes. */
  readonly offset: number;
  /** CRC-32 of every byte before the offset, to notice a log that was rewritten. */
  readonly crc: number;
  /** What the agent's reader must remember across lines. Small, and never changed once handed out. */
  readonly state?: unknown;
}

export interface LogLine {
  /** Reading from here gives this line's events again, and the same ones after it. */
  readonly start: ReadPosition;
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

export interface LogChunk {
  /** The lines of this stretch that gave events. */
  readonly lines: readonly LogLine[];
  /** The position after the stretch. */
  readonly end: ReadPosition;
  /** Totals since this read began. */
  readonly counts: Readonly<LogCounts>;
}

export interface ReadOptions {
  readonly redactor: Redactor;
  /** Where to go on from. Check it with `positionHolds` first. */
  readonly from?: ReadPosition;
  /** Read as if the file had this size. */
  readonly until?: number;
  /** False saves the checksums of a read that nothing will go on from. Its positions then have a `crc` of 0. */
  readonly resumable?: boolean;
  /**
   * Whether what was done in this folder is to be left out. A notice then stands in its place. `remote` is given
   * for the working directory of another log whose history this one inherits, if that log records one.
   */
  readonly leaveOut?: (folder: string, remote?: string) => boolean;
  readonly signal?: AbortSignal;
}
