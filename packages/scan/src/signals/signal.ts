/** The kinds of friction that show in a log without a model. */
export const SIGNAL_KINDS = ['interruptions', 'rejections', 'editRetries', 'repeatedCalls'] as const;

export type SignalKind = (typeof SIGNAL_KINDS)[number];
export type SignalCounts = Record<SignalKind, number>;

/** One moment of friction. It need not be a mistake. */
export interface Signal {
  readonly kind: SignalKind;
  readonly at?: string;
  /** One short, redacted line on what happened. */
  readonly text: string;
}

export interface SignalExample extends Signal {
  readonly project: string;
  readonly session: string;
}

export interface WeekSignals extends SignalCounts {
  /** An ISO week in UTC, such as `2026-W45`; null for events without a time. */
  readonly week: string | null;
}

export interface ProjectSignals extends SignalCounts {
  readonly project: string;
  readonly weeks: readonly WeekSignals[];
  /** The latest few of each kind, newest first. */
  readonly examples: readonly SignalExample[];
}

/** Projects come with the most friction first, and weeks oldest first. Those with none are left out. */
export interface Signals {
  readonly totals: SignalCounts;
  readonly projects: readonly ProjectSignals[];
  readonly weeks: readonly WeekSignals[];
}
