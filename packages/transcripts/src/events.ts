import type { Redacted } from '@touchstone/redact';

interface EventBase {
  /**
   * Identifies the event wherever it appears: after a rewrite of the log, and in a fork that copied it.
   * It does not depend on the path, the session id, the byte offset or the redaction rules. 16 hex digits.
   */
  readonly key: string;
  /** ISO time, where the log has one. File order decides what came first, never this. */
  readonly at?: string;
  /** It belongs to another log, which this one goes on from. It is context here, and is never judged here. */
  readonly inherited?: boolean;
  /** Only in a read `asHooks` or `inFull`, which give a subagent's calls and results. */
  readonly bySubagent?: boolean;
}

/** Where the agent stood, as far as the log says at this point. Only a read `asHooks` gives it. */
export interface Where<Text = Redacted> {
  readonly cwd?: Text;
  /** The top of the checkout that holds `cwd`. */
  readonly top?: Text;
  /** Absent where the log does not state it anew, and empty where none is checked out. */
  readonly branch?: Text;
}

/** How the person's words arrived. */
export type Channel =
  'prompt' | 'mid-turn' | 'rejection' | 'approval' | 'answer' | 'command' | 'shell' | 'interruption';

/** Something the person did. `text` is their own words only, and is empty for a bare rejection or interruption. */
export interface PersonEvent<Text = Redacted> extends EventBase {
  readonly kind: 'person';
  readonly channel: Channel;
  readonly text: Text;
  /** How many images came with it. */
  readonly images?: number;
}

/** A plan that the agent wrote and the person approved. It sets expectations, but is not the person's words. */
export interface PlanEvent<Text = Redacted> extends EventBase {
  readonly kind: 'plan';
  readonly text: Text;
}

/** What the agent said to the person. */
export interface MessageEvent<Text = Redacted> extends EventBase {
  readonly kind: 'message';
  readonly text: Text;
  readonly where?: Where<Text>;
}

/** What a tool call does, whatever the agent names the tool. */
export type Action = 'command' | 'edit' | 'read' | 'delegate' | 'ask' | 'plan' | 'track' | 'other';

export interface CallEvent<Text = Redacted> extends EventBase {
  readonly kind: 'call';
  readonly callId: string;
  readonly tool: Text;
  readonly action: Action;
  /** The whole command; the path or pattern of an edit or read; a one-line description of anything else. */
  readonly subject: Text;
  /** An edit's changed lines as `-` and `+` lines; a brief, plan or question; other arguments as `name: value` lines. */
  readonly detail: Text;
  readonly where?: Where<Text>;
}

export interface ResultEvent<Text = Redacted> extends EventBase {
  readonly kind: 'result';
  readonly callId: string;
  readonly failed: boolean;
  /** The call was turned down, as by a hook, and never ran. Only a read `asHooks` says so. */
  readonly refused?: boolean;
  readonly text: Text;
}

/** Standing instructions that the agent had loaded from here on. */
export interface InstructionEvent<Text = Redacted> extends EventBase {
  readonly kind: 'instruction';
  /** `log`: a file recorded in the log. `disk`: read from disk or git. `command`: a slash command's or skill's body. */
  readonly origin: 'log' | 'disk' | 'command';
  /** The file's path, or the command's name. */
  readonly path: Text;
  readonly text: Text;
}

/** Only a read `inFull` gives these. `damaged`: a line of the log cannot be read. */
export type FullNotice = 'diagnostics' | 'plan-mode' | 'plan-mode-off' | 'damaged';

/** Something the harness did that changes how the rest reads. It holds no text of the log, but for `said`. */
export interface NoticeEvent extends EventBase {
  readonly kind: 'notice';
  /**
   * `harness`: a hook or background task spoke to the agent. `subagent`: inline subagent work is left out here.
   * `no-results`: the log records no call's result. That comes first, and holds for the whole session.
   */
  readonly what:
    | 'compaction'
    | 'rewind'
    | 'subagent'
    | 'harness'
    | 'api-error'
    | 'excluded'
    | 'no-results'
    | FullNotice;
  /** For a rewind, the key of the first prompt that was taken back. Everything from it to here is abandoned. */
  readonly rewoundTo?: string;
  /** What a hook, a task or the editor said. Only a read `asHooks` or `inFull` gives it. */
  readonly said?: Redacted;
}

/** `SessionEvent<string>` is one whose texts may hold secrets. They are to be measured, or redacted before any other use. */
export type SessionEvent<Text = Redacted> =
  | PersonEvent<Text>
  | PlanEvent<Text>
  | MessageEvent<Text>
  | CallEvent<Text>
  | ResultEvent<Text>
  | InstructionEvent<Text>
  | NoticeEvent;
