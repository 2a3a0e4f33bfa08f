/** The share of judged sessions in which a problem occurred. */
export interface Rate {
  readonly sessions: number;
  readonly affected: number;
  /** Null with no sessions, as is the interval. */
  readonly rate: number | null;
  /** At 95%. */
  readonly interval: readonly [low: number, high: number] | null;
}

/** Whether an applied fix has helped. */
export interface FollowUp {
  readonly before: Rate;
  readonly after: Rate;
  readonly verdict: 'too-early' | 'better' | 'no-change' | 'worse';
}
