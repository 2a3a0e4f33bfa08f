import type { MaskCounts, Redactor } from '@touchstone/redact';
import type { SessionEvent } from './events.js';
import type { JsonObject } from './json.js';
import type { Machine } from './machine.js';
import type { PastFiles } from './past-files.js';
import type { LogCounts, LogInfo, ReadOptions } from './types.js';

/** What one line gives. A reader fills it in. */
export interface LineOutput {
  readonly events: SessionEvent[];
  readonly masks: MaskCounts;
  /** The totals to add to. */
  readonly counts: LogCounts;
  /** The events stand unless the next line that gives any retracts them. */
  tentative?: boolean;
  /** Takes back the tentative lines just before this one. */
  retracts?: boolean;
}

/** One read of one log. */
export interface RecordReader {
  /** What a later read needs to go on from here. It is replaced, never changed. */
  readonly state: unknown;
  read(record: JsonObject, output: LineOutput): void;
  /** Gives what was held back for a later line, if that line is not expected. */
  finish?(output: LineOutput): void;
}

/** What a read begins with. */
export interface ReadStart extends Pick<ReadOptions, 'leaveOut'> {
  readonly info: LogInfo;
  readonly redactor: Redactor;
  /** What an earlier read handed out. Undefined at the top of the log. */
  readonly state: unknown;
  /** The log that this one goes on from has been read ahead of it. */
  readonly hasHistory?: boolean;
}

/** The part of another log that a log goes on from. */
export interface History {
  readonly info: LogInfo;
  /** The offset at which it ends. */
  readonly until: number;
}

/** An instruction file, not yet redacted. */
export interface InstructionFile {
  readonly path: string;
  readonly text: string;
}

/** Where and when a session began, on this machine. */
export interface SessionStart {
  readonly logPath: string;
  readonly cwd: string;
  /** The files as they stood then. */
  readonly past: PastFiles;
  /** The log is this account's own, so its personal instruction files applied too. */
  readonly own: boolean;
}

/** What differs from one agent to the next. Bytes, lines and positions are shared. */
export interface AgentReader {
  /** Describes the file if it is one of this agent's logs. */
  peek(path: string): Promise<LogInfo | undefined>;
  open(start: ReadStart): RecordReader;
  /** Finds the history that a log points at, if it is at hand. */
  historyOf?(info: LogInfo): Promise<History | undefined>;
  /** The files that the agent loaded at startup, unless its log records them. */
  startupInstructions(start: SessionStart, machine: Machine): Promise<InstructionFile[]>;
}
