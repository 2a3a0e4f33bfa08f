/** `gone`: the session was judged here, and its log is not here now. `imported`: it is known from a teammate's export. */
export type LogState = 'here' | 'gone' | 'imported';

/** A session in a list. All of its text is redacted. */
export interface SessionRow {
  readonly id: string;
  readonly project: { readonly id: string; readonly name: string };
  readonly agent: string | null;
  readonly startedAt: string | null;
  readonly lastActiveAt: string | null;
  readonly log: LogState;
  /** The teammate from whom it was imported. */
  readonly person?: string;
  /** Some of it has been judged. */
  readonly judged: boolean;
  /** Without those that were dismissed. */
  readonly findings: number;
  /** The start of the person's first words. Empty if there are none, or there is no log. */
  readonly title: string;
  /** In a search, the words around the first that was found in its conversation. */
  readonly excerpt?: string;
}

export interface SessionList {
  /** The most recently active first. */
  readonly sessions: readonly SessionRow[];
  readonly offset: number;
  /** How many match, of all `known`. */
  readonly total: number;
  readonly known: number;
  /** How many a search did not reach in the time that it was given. The same search again goes on with them. */
  readonly unsearched: number;
  /** What there is to filter by. */
  readonly projects: readonly SessionRow['project'][];
  readonly agents: readonly string[];
}

/** A check that acted in a session, as its log shows. A guard from `fix` has no id. */
export interface SessionFiring {
  readonly check: string | null;
  readonly step: number;
  /** The log does not show it: the check, as the project has it today, would have fired here. */
  readonly backtest?: boolean;
}

/** One thing that was said or done. */
export interface SessionStep {
  /** Counts from 1. */
  readonly number: number;
  /** The key of its event, which outlasts a rewrite of the log. */
  readonly key: string;
  readonly at?: string;
  readonly kind: 'person' | 'plan' | 'message' | 'call' | 'result' | 'instruction' | 'notice';
  /** A call's tool, how the person spoke, the step that a late result answers, a file's path, or a notice. */
  readonly label: string;
  readonly text: string;
  /** Where `text` is folded, how much is left out. A line that holds only `⋯` stands for each gap. */
  readonly folded?: { readonly lines: number; readonly characters: number };
  /** What a call does, such as `command` or `edit`. */
  readonly action?: string;
  readonly failed?: boolean;
  readonly bySubagent?: boolean;
  /** It comes from an earlier session, which this one goes on from. */
  readonly inherited?: boolean;
  /** The passages that findings quote. */
  readonly quotes: readonly string[];
  /** The ids of the findings that are about this step. */
  readonly findings: readonly string[];
  readonly firings: readonly SessionFiring[];
}

export interface SessionFinding {
  readonly id: string;
  readonly title: string;
  readonly dimension: string;
  readonly diverged: string;
  readonly fix: string;
  readonly quotes: readonly string[];
  readonly mark: 'confirmed' | 'dismissed' | null;
  /** Null where there is no log, or the log no longer holds its step. */
  readonly step: number | null;
  readonly problem?: { readonly id: string; readonly title: string };
}

/** A stretch of one session, with all of the session's findings and firings. */
export interface SessionPage {
  readonly session: SessionRow & { readonly model: string | null };
  /** Why there are no steps, or why what was asked for is not among them. */
  readonly notice: string | null;
  /** How many steps the session has, and how many come before this page. */
  readonly total: number;
  readonly offset: number;
  /** The step that was asked for, or else the first that a search found. */
  readonly focus: number | null;
  /** With a search, the steps that hold all of its words. */
  readonly matches?: readonly number[];
  readonly findings: readonly SessionFinding[];
  readonly firings: readonly SessionFiring[];
  readonly steps: readonly SessionStep[];
}

/** How many of each make a page. */
export const PAGE_OF = { steps: 100, sessions: 50, answers: 50 } as const;

/** The line that stands for what is folded away. */
export const GAP = '⋯';
