import type { MaskCounts, Redactor } from '@touchstone/redact';
import type { SessionEvent } from '../events.js';
import type { JsonObject } from '../records/json.js';
import type { SessionSource } from '../source.js';
import type { LogCounts, LogInfo, ReadOptions } from '../types.js';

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
  /** Its format, if it is another agent's. */
  readonly format?: LineFormat;
}

/** What differs between agents that append lines of JSON to a file. Bytes, lines and cursors are shared. */
export interface LineFormat extends Omit<SessionSource, 'suffixes' | 'read' | 'holds' | 'sizeBefore'> {
  open(start: ReadStart): RecordReader;
  /** Finds the history that a log points at, if it is at hand. */
  historyOf?(info: LogInfo): Promise<History | undefined>;
}
