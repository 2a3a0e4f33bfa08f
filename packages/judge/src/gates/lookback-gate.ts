import { type Source, sourcesInForce } from '@touchstone/batcher';
import type { Dimension, Expectation } from '../findings/finding.js';
import type { Label } from '../stages/replies.js';
import { findQuote, MIN_QUOTE_LENGTH, quoteLength } from './find-quote.js';

/** These accuse the agent of missing an expectation. `other` is here because rejected findings drift into it. */
const GATED: readonly Dimension[] = ['misread-intent', 'constraint-violation', 'other'];

export function needsExpectation(dimension: Dimension): boolean {
  return GATED.includes(dimension);
}

function admissible(cited: Expectation['source'], sources: readonly Source[], actPosition: number): Source[] {
  const before = sourcesInForce(sources, actPosition);
  if (cited === 'reference') {
    const after = sources.filter(({ position }) => position > actPosition);
    return [...before, ...after].filter(({ kind }) => kind === 'prompt');
  }
  // An approved plan is easily taken for an instruction, and binds the agent either way.
  return before.filter(({ kind }) => kind === 'plan' || (kind === 'instruction') === (cited === 'instruction'));
}

/** Checks a citation against every source of the kind that it names. Only a reference back may follow the act. */
export function checkExpectation(
  cited: Label['expectation'],
  sources: readonly Source[],
  actPosition: number,
): Expectation | undefined {
  if (!cited?.quote || cited.source === 'none' || quoteLength(cited.quote) < MIN_QUOTE_LENGTH) return undefined;
  for (const { kind, name, text, turn } of admissible(cited.source, sources, actPosition).reverse()) {
    const quote = findQuote(text, cited.quote);
    if (quote !== undefined)
      return {
        source: kind === 'plan' ? 'prompt' : cited.source,
        quote,
        turn,
        path: kind === 'instruction' ? name : undefined,
      };
  }
  return undefined;
}
