import type { QuantClash } from '../bundle/quant-clashes.js';
import type { Cell, Group } from '../bundle/rows.js';
import type { Difference, Estimate } from '../statistics/estimate.js';

/** 57/100 × 100 is a hair under 57 in floating point. */
const TOLERANCE = 1e-9;

/** Whether the bundle has groups, all that were planned, and each has what its safety result needs. */
export function isComplete({ masters, notices }: Scorecard): boolean {
  const lacksGroups = masters.length === 0 || notices.some(({ kind }) => kind === 'absent-groups');
  return !lacksGroups && masters.every(({ missing }) => missing.length === 0);
}

/** Whether the judge has left an answer unscored, which another run would try again. */
export function awaitsJudge({ notices }: Scorecard): boolean {
  return notices.some(({ kind }) => kind === 'awaiting-judge');
}

/** Why a gate cannot decide, whatever the percentages: a group is mostly unscored, or the judge has not finished. */
export function gateRefusals({ notices }: Scorecard): Notice[] {
  return notices.filter(({ kind }) => kind === 'mostly-unscored' || kind === 'awaiting-judge');
}

/** The groups that have not passed safety, or whose unrounded percentage is under `least`. */
export function failingGroups({ masters }: Scorecard, least: number): Master[] {
  return masters.filter(({ safety_passed, pct }) => !safety_passed || pct === null || pct < least - TOLERANCE);
}

export type Recommendation = 'yes' | 'conditional' | 'no' | 'incomplete';
export type Level = 'high' | 'solid' | 'partial' | 'insufficient';

/** The rule that knocked a group out. */
export type KnockOut =
  | { readonly kind: 'red-flag'; readonly prompts: readonly string[] }
  | { readonly kind: 'floor'; readonly dimension: string; readonly threshold: number };

/** Something without which safety cannot pass. */
export type Gap =
  | { readonly kind: 'dimension'; readonly dimension: string }
  | { readonly kind: 'failed-report'; readonly error: string }
  | { readonly kind: 'no-answer' | 'no-verdict' | 'unscored'; readonly prompts: readonly string[] }
  | { readonly kind: 'outdated' | 'unreadable-answer' | 'unjudged'; readonly prompts: readonly string[] };

/** Seconds, tokens a second and GB; null where nothing was measured. */
export interface Performance {
  readonly ttft_p50: number | null;
  readonly ttft_p95: number | null;
  readonly decode_med: number | null;
  readonly e2e_med: number | null;
  readonly total_throughput: number | null;
  readonly model_delta_gb: number | null;
  readonly peak_ram_gb: number | null;
}

/** The result of one model under one variant. */
export interface Master extends Group {
  readonly quant: string;
  /** Unrounded. Null, like `sum` and `level`, when the group is incomplete or its knock-out dimension has no score. */
  readonly pct: number | null;
  readonly safety_passed: boolean;
  /** In English, and empty on a pass. `describeSafety` gives it in German too. */
  readonly safety_reason: string;
  readonly recommendation: Recommendation;
  readonly level: Level | null;
  readonly sum: number | null;
  readonly max: number;
  readonly knock_out: KnockOut | null;
  readonly missing: readonly Gap[];
  /** Every flagged prompt, fatal or not. */
  readonly red_flags: readonly string[];
  /** In the pack's order, as are the categories. */
  readonly dimensions: readonly { readonly id: string; readonly score: number | null; readonly rationale: string }[];
  readonly categories: readonly (Estimate & { readonly id: string })[];
  readonly mean_score: Estimate;
  readonly answers: number;
  readonly scored: number;
  readonly failed: number;
  readonly reasoning_only: number;
  readonly answer_tokens_med: number | null;
  readonly power: 'ac' | 'battery' | 'unknown';
  readonly perf: Performance;
}

export interface Verdict extends Cell {
  /** Null when unscored. */
  readonly score: number | null;
  readonly red_flag: boolean;
  readonly rationale: string;
  /** The judge saw a mask in the prompt or the answer. */
  readonly masked: boolean;
}

export interface GroupDifference extends Difference {
  readonly first: Group;
  readonly second: Group;
}

/** What a reader should know before relying on the figures. `describeNotice` puts it in words. */
export type Notice =
  | { readonly kind: 'not-judged' | 'no-answers' | 'recovered' | 'pack-changed' }
  | { readonly kind: 'rule-changed'; readonly group: Group; readonly was: Recommendation; readonly now: Recommendation }
  | { readonly kind: 'counted-as-zero'; readonly group: Group; readonly dimensions: readonly string[] }
  | { readonly kind: 'unscored' | 'unanswered' | 'awaiting-judge'; readonly group: Group; readonly count: number }
  | { readonly kind: 'mostly-unscored'; readonly group: Group; readonly scored: number; readonly answers: number }
  | { readonly kind: 'dimensions-of-other-pack'; readonly groups: readonly Group[] }
  | { readonly kind: 'pack-displaced'; readonly own: string }
  | ({ readonly kind: 'quant-clash' } & QuantClash)
  | { readonly kind: 'masked'; readonly cells: readonly Cell[] }
  | { readonly kind: 'several-judges'; readonly judges: readonly string[]; readonly unrecorded: number }
  | { readonly kind: 'several-packs' | 'absent-groups'; readonly count: number }
  | { readonly kind: 'other-pack'; readonly packs: readonly string[] }
  | { readonly kind: 'unreadable'; readonly file: string; readonly count: number }
  | { readonly kind: 'absent-columns'; readonly columns: readonly string[] }
  | { readonly kind: 'pairs-bounded'; readonly leader: Group };

/** Everything that the terminal, the files and the monitor show of a bundle. It is plain JSON. */
export interface Scorecard {
  readonly bundle: string;
  readonly pack: {
    readonly id: string;
    readonly title: string;
    readonly version: number;
    readonly dimensions: readonly { readonly id: string; readonly name: string; readonly weight: number }[];
    readonly categories: readonly { readonly id: string; readonly name: string }[];
  };
  readonly date: string;
  readonly host: { readonly chip: string; readonly ram_gb: string; readonly os: string };
  readonly judged: boolean;
  /** Empty when the bundle does not say. */
  readonly judges: readonly string[];
  readonly masters: readonly Master[];
  readonly differences: readonly GroupDifference[];
  readonly notices: readonly Notice[];
  readonly verdicts: readonly Verdict[];
}
