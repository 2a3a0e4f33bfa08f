import type { MaskCounts, Redactor } from '@touchstone/redact';
import type { SessionEvent } from './events.js';
import type { JsonObject } from './json.js';
import type { Machine } from './machine.js';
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
}

/** What a read begins with. */
export interface ReadStart extends Pick<ReadOptions, 'leaveOut'> {
  readonly info: LogInfo;
  readonly redactor: Redactor;
  /** What an earlier read handed out. Undefined at the top of the log. */
  readonly state: unknown;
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
  readonly time: number;
}

/** What differs from one agent to the next. Bytes, lines and positions are shared. */
export interface AgentReader {
  /** Describes the file if it is one of this agent's logs. */
  peek(path: string): Promise<LogInfo | undefined>;
  open(start: ReadStart): RecordReader;
  /** The files that the agent loaded at startup, unless its log records them. */
  startupInstructions(start: SessionStart, machine: Machine): Promise<InstructionFile[]>;
}
