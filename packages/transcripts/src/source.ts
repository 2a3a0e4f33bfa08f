import { environment, homeFolder } from '@touchstone/host';
import type { PastFiles } from './instructions/past-files.js';
import type { Agent, LogChunk, LogFile, LogInfo, ReadOptions } from './types.js';

/** Where to look for an agent's files. Both default to this process's own. */
export interface MachineOptions {
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly home?: string;
}

export type Machine = Required<MachineOptions>;

/** Fills in the defaults. The environment then names the same home, for `expandHome`. */
export function machineOf({ env = environment(), home = homeFolder(env) }: MachineOptions): Machine {
  return { env: { ...env, HOME: home, USERPROFILE: home }, home };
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

/** How long an agent keeps a log that has not been written to. */
export interface CleanUpPeriod {
  readonly days: number;
  /** The file that sets it or, for the default, the file in which to set it. */
  readonly settingsFile: string;
  /** Some project asks for longer, which protects nothing once the agent starts elsewhere. */
  readonly longerInProject: boolean;
}

/**
 * All that is known of how one agent keeps its sessions. A `Cursor` means nothing outside its source. It is stored as
 * JSON, so it holds no text of the log but redacted text, in fields named `text`.
 */
export interface SessionSource<Cursor = unknown> {
  readonly agent: Agent;
  /** The agent's name in a sentence. */
  readonly title: string;
  /** The first release did not read its logs, so they are sent only once the user has agreed to that. */
  readonly needsConsent?: boolean;
  /** How the names of its files end, the usual way first. */
  readonly suffixes: readonly string[];
  /** Where the agent keeps them: folders, or single files. */
  folders(machine: Machine): string[];
  /** Whether a file that a search has come across is worth listing, where its suffix says too little. It must be quick. */
  mayBeLog?(file: string): boolean;
  /**
   * For a source that keeps many sessions in a file: each one's id, with a size and a time of its own. It runs on
   * every search, so it reads no conversation. Undefined if the file is not this agent's.
   */
  sessionsIn?(file: string): (Omit<LogFile, 'path'> & { readonly id: string })[] | undefined;
  /** One name for all the paths to which the agent may move a log. Any other path is given back as it is. */
  keyOf?(path: string): string;
  /** Whether a file's name alone shows it to be this agent's. The source is then asked first. */
  ownsName?(path: string): boolean;
  /** Describes a session if it is this agent's. `key` is its `logKey`. */
  peek(path: string, key: string): Promise<LogInfo | undefined>;
  /** Streams a session as redacted events, in at least one chunk. */
  read(info: LogInfo, options: ReadOptions<Cursor>): AsyncIterable<LogChunk<Cursor>>;
  /** Whether all before a cursor is still what was read. If not, a pass reads afresh, and knows events by their keys. */
  holds(path: string, cursor: Cursor): Promise<boolean>;
  /** How much of the session's size lies before a cursor. It rises with each line. */
  sizeBefore(cursor: Cursor): number;
  /** It neither escapes nor cuts the texts of its events, so redacting them afterwards finds every secret. */
  readonly keepsTextWhole?: boolean;
  /** The files that the agent loaded at startup, unless its log records them. Absent if it has no such files. */
  startupInstructions?(start: SessionStart, machine: Machine): Promise<InstructionFile[]>;
  /** For an agent that deletes old logs: the name of the setting, and its value for an agent run in these folders. */
  readonly cleanUp?: { readonly setting: string; period(options: { folders: readonly string[] }): CleanUpPeriod };
}
