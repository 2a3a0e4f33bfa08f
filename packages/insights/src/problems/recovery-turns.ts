import type { StoredFinding } from '@touchstone/ledger';

/** The turns that it took to recover from a finding. */
export interface Recovery {
  readonly first: number;
  readonly last: number;
}

/** From the person's first quoted reaction to the last quote, and the agent's reply if that is the person's. */
export function recoveryOf({ turn, evidence }: StoredFinding): Recovery | undefined {
  let first: number | undefined;
  let last = turn;
  for (const quote of evidence) {
    if (quote.turn <= turn) continue;
    const isReaction = quote.speaker === 'person';
    if (isReaction) first = Math.min(first ?? quote.turn, quote.turn);
    last = Math.max(last, quote.turn + Number(isReaction));
  }
  return first === undefined ? undefined : { first, last };
}

/** The turns that one session spent recovering. A turn that two of its recoveries share counts once. */
export function recoveryTurns(recoveries: Recovery[]): number {
  let turns = 0;
  let counted = 0;
  for (const { first, last } of recoveries.length > 1 ? recoveries.toSorted((a, b) => a.first - b.first) : recoveries) {
    turns += Math.max(0, last - Math.max(first - 1, counted));
    counted = Math.max(counted, last);
  }
  return turns;
}
