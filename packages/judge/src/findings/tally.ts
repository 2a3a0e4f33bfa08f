/** How many records stage A gave, and what became of them. */
export interface Tally {
  records: number;
  /** Dropped: it names a session that was not in the packet. */
  unknownSession: number;
  /** Dropped: a quote is not in the session's text. */
  quoteNotFound: number;
  /** Dropped: it has no quote of 8 characters or more. */
  quoteTooShort: number;
  /** Dropped: it quotes only text that an earlier reading covered. */
  alreadyRead: number;
  /** Dropped by the lookback gate, as a suggestion. */
  lookback: number;
  /** Dropped by the review. */
  refuted: number;
  /** Merged into a finding about the same moment. */
  repeated: number;
  /** Not records: suspicions whose closer look failed or could not be paid for. Absent if there were none. */
  notLookedAt?: number;
}

export function emptyTally(): Tally {
  return {
    records: 0,
    unknownSession: 0,
    quoteNotFound: 0,
    quoteTooShort: 0,
    alreadyRead: 0,
    lookback: 0,
    refuted: 0,
    repeated: 0,
  };
}

/** The records that were dropped because the model got an id or a quote wrong, and not for what they say. */
export function modelFaults({ unknownSession, quoteNotFound, quoteTooShort }: Tally): number {
  return unknownSession + quoteNotFound + quoteTooShort;
}

export function addTally(total: Tally, more: Partial<Tally>): Tally {
  const sum = { ...total };
  for (const name of Object.keys(more) as (keyof Tally)[]) sum[name] = (sum[name] ?? 0) + (more[name] ?? 0);
  return sum;
}
