/**
 * What the monitor sends to its page. Every URL is relative to the page, which may stand under a path prefix.
 *
 * | Route | Gives |
 * |---|---|
 * | `events` | Server-sent events: one `view` ({@link View}), then `patch` ({@link Patch}) and `load` ({@link Load}) |
 * | `rows?…` | A {@link RowsPage} for a {@link RowsQuery} |
 * | `answer?id=…` | An `AnswerDetail`, in the eval and judge views. The id is a row's `key` as JSON |
 * | `scorecard` | A {@link ScorecardDocument}, in the judge view of a judged bundle |
 * | `scores?…` | The {@link Scores} of a `model`, `variant` and `category`, in the judge view |
 * | `finding?id=…` | A {@link FindingDetail}, in the sessions view only |
 * | `problems`, `problem?id=…` | A {@link ProblemsPage} and a {@link ProblemDetail}, likewise |
 * | `counts?project=…&zone=…`, `fix?id=…&project=…` | {@link FindingCounts} and a {@link FixDetail}, likewise |
 * | POST `mark`, `merge`, `move`, `rename` | The {@link Writes} of a sessions view that is `writable` |
 *
 * If the page's own URL has a `token` parameter, each of these needs the same parameter, or it answers 403. A server
 * that is started again has a new token. A refusal is a {@link Refusal}: 400, 403, 404, or 503 for one client too many.
 */

import type { ScorecardDocument } from './bundle-wire.js';
import type { EvalEvent, RunOutcome } from './events/events.js';
import type { FollowUp, Trend } from './follow-up.js';

/** The most rows in a `view` event, in a patched state and in a page. */
export const ROW_WINDOW = 1000;

export const TOKEN_PARAMETER = 'token';

export interface Refusal {
  readonly error: string;
}

interface Common {
  /** What is being watched, such as the name of the bundle's folder. */
  readonly title: string;
  /** Why the source cannot be read just now. */
  readonly notice: string | null;
}

/** Model, variant, prompt and repeat. */
export type CellKey = readonly [string, string, string, number];

interface CellRow {
  readonly key: CellKey;
  /** The row's place in order of first appearance, from 0. A row that changes keeps it. */
  readonly seq: number;
  readonly i: number;
  readonly model: string;
  readonly variant: string;
  readonly prompt_id: string;
  readonly category: string;
}

interface Progress extends Common {
  readonly total: number;
  readonly done: number;
  /** As of the latest event. Null when finished or unknown. */
  readonly eta_s: number | null;
  /** The run is over, however it ended. */
  readonly finished: boolean;
  readonly state: 'waiting' | 'preflight' | 'running' | RunOutcome;
  /** Why it is in that state, where that needs saying. */
  readonly reason: string;
  /** The commands that would finish the bundle, in order. */
  readonly next: readonly string[];
  /** When a running run last had a reply, or else began, in seconds since 1970. */
  readonly last_reply_ts: number | null;
  /** The relative URL of the bundle's other view. */
  readonly other_view: string | null;
  /** The values that the filters can take, in order of appearance. */
  readonly models: readonly string[];
  readonly variants: readonly string[];
  readonly categories: readonly string[];
}

export interface VerdictRow extends CellRow {
  readonly score: number;
  readonly red_flag: boolean;
  readonly unscored: boolean;
  readonly rationale: string;
  /** The source holds only the start of the rationale. */
  readonly rationale_cut?: true;
}

export interface MasterRow {
  readonly model: string;
  readonly variant: string;
  /** Null when the group is incomplete. */
  readonly pct: number | null;
  readonly safety_passed: boolean;
  readonly safety_reason: string;
  /** `yes`, `conditional`, `no` or `incomplete`; the Python tool's files have words of their own. */
  readonly recommendation: string;
  readonly level: string | null;
  /** The scorecard's notes on this group, and those of them that put its result in doubt. */
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
}

export interface Scores {
  readonly histogram: Readonly<Record<'1' | '2' | '3' | '4' | '5', number>>;
  readonly red_flags: number;
  readonly unscored: number;
  readonly mean_score: number | null;
}

export interface JudgeView extends Progress, Scores {
  readonly view: 'judge';
  readonly scorecard: ScorecardDocument | null;
  /** The newest of the `done` verdicts, oldest first. */
  readonly verdicts: readonly VerdictRow[];
  readonly masters: readonly MasterRow[];
}

export interface EvalCellRow extends CellRow {
  /** `waiting` has failed, and is about to be asked again. `stopped` was running when the run ended. */
  readonly status: 'waiting' | 'running' | 'stopped' | 'done';
  /** Null until it is done. */
  readonly ok: boolean | null;
  readonly ttft_s: number | null;
  readonly e2e_s: number | null;
  readonly decode_tps: number | null;
  readonly content_empty: boolean;
  readonly error: string;
  readonly reasoning_chars: number;
  /** Why the answer ended before the model did; empty if it is whole. */
  readonly cut_off: string;
}

export type PreflightRow = Readonly<Extract<EvalEvent, { type: 'preflight' }>['results'][number]>;

export interface EvalView extends Progress {
  readonly view: 'eval';
  readonly ok: number;
  readonly failed: number;
  /** Of the `ok` answers, those that are empty, and the others that were cut off. */
  readonly empty: number;
  readonly cut_off: number;
  /** How many cells have a row. */
  readonly listed: number;
  readonly preflight: readonly PreflightRow[];
  /** The newest cells, oldest first. */
  readonly cells: readonly EvalCellRow[];
  /** The cells that are being answered. */
  readonly running: readonly EvalCellRow[];
}

/** The eval view's `load` event. It follows `view` once there is a sample, and replaces the one before. */
export interface Load {
  readonly sys_used_mb: number | null;
  readonly sys_available_mb: number | null;
  readonly swap_used_mb: number | null;
  readonly server_rss_mb: number | null;
  readonly cpu_pct: number | null;
  /** `normal`, `warn`, `critical` or `unknown`. */
  readonly mem_pressure: string;
  readonly throttled: boolean;
  /** While this is false, throttling is unknown rather than absent. */
  readonly any_throttle_seen: boolean;
  /** Memory over the whole run, oldest first: at most 240 points, each the peak of its stretch. `ts` is in seconds. */
  readonly history: readonly { readonly ts: number; readonly sys_used_mb: number }[];
}

export interface FindingRow {
  readonly id: string;
  /** When the agent acted, as an ISO time. */
  readonly at: string;
  readonly session: string;
  readonly project: { readonly id: string; readonly name: string };
  readonly dimension: string;
  readonly secondary: readonly string[];
  readonly title: string;
  /** The teammate whose export it came from. */
  readonly person?: string;
  /** The first quote, cut short. */
  readonly quote: string;
  readonly mark: 'confirmed' | 'dismissed' | null;
  /** Set if the mark is the teammate's. */
  readonly mark_is_theirs?: true;
}

export interface Spend {
  readonly calls: number;
  readonly input_tokens: number;
  readonly output_tokens: number;
  /** Null when the model has no price. */
  readonly cost_usd: number | null;
}

/** The running pass, or else the latest. Times are milliseconds since 1970. */
export interface PassSummary {
  readonly running: boolean;
  /** `done`, `budget`, `interrupted` or `failure`; null while it runs. */
  readonly outcome: string | null;
  /** Why it stopped or failed. */
  readonly reason?: string;
  /** The sessions that it set out to judge, and those of them that it has judged to their end. */
  readonly sessions?: { readonly planned: number; readonly judged: number };
  /** The share of the planned text that is finished with, and when the rest will be at this pace. */
  readonly fraction?: number;
  readonly ends_at?: number;
  readonly trigger: 'manual' | 'hook';
  readonly model: string;
  readonly started_at: number;
  readonly ended_at: number | null;
  /** Batches that are finished. */
  readonly batches: number;
  readonly findings: number;
  /** A call that is under way is among the `calls`, and adds no tokens or cost. */
  readonly spend: Spend;
  readonly calls_under_way?: number;
  readonly budget_usd: number | null;
  /** What the model proposed, before the gates. */
  readonly records: number;
  /** Every gate in order, with a label for people. */
  readonly drops: readonly { readonly gate: string; readonly label: string; readonly count: number }[];
}

/** Counts and rows leave out dismissed findings. */
export interface SessionsView extends Common {
  readonly view: 'sessions';
  /** Set if the server takes {@link Writes}. */
  readonly writable?: boolean;
  /** What a command must begin with to reach this store, if that is more than `touchstone`. */
  readonly program?: string;
  /** Set if the store is one of samples. It lacks the person's exclusions and masks, so their own logs must not be run through it. */
  readonly samples?: boolean;
  readonly pass: PassSummary | null;
  /** Today's spend by all passes, against the daily budget. */
  readonly today: Spend & { readonly budget_tokens: number };
  /** How many findings there are. */
  readonly total: number;
  readonly dismissed: number;
  readonly sessions_judged: number;
  /** The projects that have a judged session, with or without findings. */
  readonly projects?: readonly { readonly id: string; readonly name: string }[];
  /** Largest first. */
  readonly by_dimension: readonly { readonly dimension: string; readonly count: number }[];
  readonly by_project: readonly { readonly id: string; readonly name: string; readonly count: number }[];
  /** Days (`YYYY-MM-DD`, in the server's time zone) that have findings, oldest first. */
  readonly by_day: readonly { readonly day: string; readonly count: number }[];
  /** Changes whenever findings or fixes do: the cue to fetch the problems, an open finding or a filtered page again. */
  readonly revision: number;
  /** The newest findings, oldest first. */
  readonly findings: readonly FindingRow[];
}

/** The findings of one project or of all, by the days of a given time zone. */
export type FindingCounts = Pick<SessionsView, 'total' | 'by_dimension' | 'by_project' | 'by_day'>;

export interface FindingDetail extends FindingRow {
  readonly turn: number;
  /** What was asked, and what happened instead. */
  readonly said: string;
  readonly diverged: string;
  readonly reasoning: string;
  readonly resolved: boolean;
  readonly fix: string;
  readonly model: string;
  readonly evidence: readonly { readonly text: string; readonly turn: number; readonly speaker: string }[];
  readonly expectation: {
    readonly source: 'prompt' | 'instruction' | 'reference';
    readonly quote: string;
    /** 0 for instructions that were loaded before the first turn. */
    readonly turn: number;
    readonly path?: string;
  } | null;
  readonly context: readonly {
    readonly turn: number;
    /** A jump of more than 1 means that events were left out. */
    readonly position: number;
    readonly speaker: string;
    readonly kind: string;
    readonly label?: string;
    /** The line's text in order, cut where a quote starts or ends. */
    readonly parts: readonly { readonly text: string; readonly quoted: boolean }[];
  }[];
}

/** A fix that was applied in one project or, with no `project_id`, in the person's own instruction files. */
export interface ProjectFix {
  readonly at: string;
  readonly project: string;
  readonly project_id?: string;
  readonly follow_up: FollowUp;
  /** It has been taken out by hand since, so the follow-up says nothing of it. */
  readonly taken_out?: boolean;
}

/** Of a problem's incidents, and the other moments at which a check would have acted. */
export type BacktestCounts = Readonly<Record<'caught' | 'missed' | 'otherMatches', number>>;

/** Findings that have one cause. */
export interface ProblemRow {
  readonly id: string;
  readonly title: string;
  readonly dimension: string;
  /** How many findings it has, and in how many distinct sessions. */
  readonly incidents: number;
  readonly sessions: number;
  /** Names, that of the project with the most sessions first. */
  readonly projects: readonly string[];
  readonly last_at: string;
  readonly recovery_turns: number;
  /** The fix that was applied, or else the one that is suggested. */
  readonly fix: string;
  /** The id of the project that `fix` is for. */
  readonly fix_project?: string;
  /** The first of `fixes` that still stands. */
  readonly applied: ProjectFix | null;
  readonly fixes?: readonly ProjectFix[];
  /** When a model proposed a remedy, and the backtest of its checks. */
  readonly proposed_at?: string;
  readonly backtest?: BacktestCounts;
  readonly severity?: string;
  /** In the order of `projects`. */
  readonly project_ids?: readonly string[];
  /** Those whose imported findings it holds. */
  readonly teammates?: readonly string[];
  /** What the agent had been told, and the quotes of one incident. */
  readonly expectation?: { readonly text: string; readonly source: string } | null;
  readonly quotes?: readonly { readonly text: string; readonly source: string }[];
  /** With the sessions that were judged, and its incidents in each of the twelve weeks up to the store's latest finding. */
  readonly trend?: Trend & { readonly judged: number; readonly weeks: readonly number[] };
}

/** The parameters are `project`, `q`, `offset` and `limit`. */
export interface ProblemsPage {
  /** In order of rank. Without an offset or a limit: the first 200, and any others that have an applied fix. */
  readonly problems: readonly ProblemRow[];
  readonly total: number;
  /** How many occurred in more than one session. */
  readonly recurring: number;
  /** How many findings no model has grouped yet. */
  readonly ungrouped?: number;
  readonly ungrouped_imported?: number;
}

/** The parameters are `id`, `project`, `offset` and `limit`. With no `incidents`, its findings are all dismissed. */
export interface ProblemDetail extends ProblemRow {
  /** Newest first, and 100 unless there is a limit. */
  readonly findings: readonly FindingRow[];
}

/** A problem's fix in one project, as `touchstone fix` shows it. */
export interface FixDetail {
  readonly kind: 'guard' | 'check' | 'rule' | 'none';
  readonly summary: string;
  readonly notes: readonly string[];
  readonly diff: string;
  readonly backtest?: BacktestCounts & {
    readonly examples: Readonly<
      Record<keyof BacktestCounts, readonly { readonly text: string; readonly at?: string }[]>
    >;
    readonly sessions: number;
    readonly calls: number;
    /** Incidents that were tested on their quotes, for want of a log. */
    readonly fromExcerpts: number;
    /** Imported sessions, which it could not see. */
    readonly unseen: number;
  };
  readonly proposal?: {
    readonly model: string;
    readonly at: string;
    readonly reasoning: string;
    readonly incidents: number;
    readonly instruction?: string;
    readonly checks: readonly {
      readonly id: string;
      readonly action: 'block' | 'ask' | 'remind' | 'dropped';
      readonly description: string;
      readonly message: string;
      /** Why it has earned that action. */
      readonly reason: string;
      readonly caught: number;
      readonly otherFirings: number;
      /** A model's opinion of some of the other firings. */
      readonly sample?: { readonly size: number; readonly warranted: number };
    }[];
  };
  /** What its checks have done since it was applied. `silent` counts the times that one should have fired, and did not. */
  readonly firings?: readonly {
    readonly id: string;
    readonly fired: number;
    readonly sessions: number;
    readonly silent: number;
  }[];
}

/** The JSON of each POST. `mark` answers with the findings' `ids`, and the others with the problem's `id`. */
export interface Writes {
  readonly mark: { readonly ids: readonly string[]; readonly mark: FindingRow['mark'] };
  readonly merge: { readonly ids: readonly string[] };
  /** `to` is a problem's id, or `new`. */
  readonly move: { readonly finding: string; readonly to: string };
  readonly rename: { readonly id: string; readonly title: string };
}

export type View = JudgeView | EvalView | SessionsView;

export type Row = VerdictRow | EvalCellRow | FindingRow;

/**
 * The fields of a view that changed, each replaced whole, except that its rows (`verdicts`, `cells` or `findings`)
 * are only the new and changed ones. Use `applyPatch`.
 */
export type Patch<Of extends View = View> = Partial<Of> & {
  /** The source began again, so the rows replace all earlier ones, including those fetched by page. */
  readonly reset?: true;
  /** Ids of findings that are no longer among the newest. */
  readonly removed?: readonly string[];
};

/** The parameters of `rows`. All are optional, an empty one is ignored, and a row must meet them all. */
export interface RowsQuery {
  /** Only rows older than this: a page's `next`, or `cursorOf(row)`. */
  readonly before?: string;
  /** 200 unless given, and at most 1,000. */
  readonly limit?: string;
  /** Words, or phrases in quotation marks, that must all occur in the row's text, in any case. */
  readonly q?: string;
  /** Judge and eval. */
  readonly model?: string;
  readonly variant?: string;
  readonly category?: string;
  /** Judge: `1` to `5`, or `unscored`. */
  readonly score?: string;
  /** Judge: `true` for red flags only. */
  readonly red_flag?: string;
  /** Eval: `waiting`, `running`, `stopped`, `failed` or `ok`; or a kind of `ok`: `whole`, `empty` or `cut_off`. */
  readonly status?: string;
  /** Sessions: the main dimension, a project's id, and a day of `by_day`. */
  readonly dimension?: string;
  readonly project?: string;
  readonly day?: string;
  /** Sessions: the time zone of `day`, if that is not the server's. */
  readonly zone?: string;
  /** Sessions: `new`, `confirmed` or `dismissed`. Without it, all but the dismissed. */
  readonly mark?: string;
}

export interface RowsPage<Of extends Row = Row> {
  /** The newest rows that match, oldest first. */
  readonly rows: readonly Of[];
  /** How many match in all, whatever `before` is. */
  readonly matched: number;
  /** The `before` of the next older page, if there is one. */
  readonly next: string | null;
  /** Given with `before`: how many newer rows match, and the `before` of the next newer page, empty for the first. */
  readonly newer?: number;
  readonly previous?: string;
}
