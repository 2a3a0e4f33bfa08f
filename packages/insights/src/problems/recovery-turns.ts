import type { StoredFinding } from '@touchstone/ledger';

/** From the person's first quoted reaction to the last quote, and the agent's reply if that is the person's. */
function spanOf({ turn, evidence }: StoredFinding): [first: number, last: number][] {
  const later = evidence.filter((quote) => quote.turn > turn);
  const reactions = later.flatMap((quote) => (quote.speaker === 'person' ? quote.turn : []));
  if (reactions.length === 0) return [];
  return [[Math.min(...reactions), Math.max(Math.max(...reactions) + 1, ...later.map((quote) => quote.turn))]];
}

/** The turns that one session spent recovering from these findings. A turn that two of them share counts once. */
export function recoveryTurns(findings: readonly StoredFinding[]): number {
  let [turns, counted] = [0, 0];
  for (const [first, last] of findings.flatMap(spanOf).sort(([a], [b]) => a - b)) {
    turns += Math.max(0, last - Math.max(first - 1, counted));
    counted = Math.max(counted, last);
  }
  return turns;
}
