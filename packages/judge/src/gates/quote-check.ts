import type { PacketSession, ShownBlock } from '@touchstone/batcher';
import type { StageARecord } from '../stages/replies.js';
import { findQuote, MIN_QUOTE_LENGTH, quoteLength } from './find-quote.js';
import { chooseOccurrences, locateAct, type Occurrence } from './locate-act.js';

/** A record, with the session that it names. */
export interface PlacedRecord {
  readonly record: StageARecord;
  readonly session: PacketSession;
}

/** A record whose every quote is in the log. */
export interface CheckedRecord extends PlacedRecord {
  readonly quotes: readonly Occurrence[];
  readonly act: ShownBlock;
}

export type QuoteFault = 'quoteNotFound' | 'quoteTooShort' | 'alreadyRead';

function occurrencesOf(quote: string, blocks: readonly ShownBlock[]): Occurrence[] {
  return blocks.flatMap((block) => {
    for (const segment of block.segments) {
      const text = typeof segment === 'string' ? findQuote(segment, quote) : undefined;
      if (text !== undefined) return [{ block, text }];
    }
    return [];
  });
}

export function isQuoted(quote: string, { blocks }: PacketSession): boolean {
  return occurrencesOf(quote, blocks).length > 0;
}

/** The quote check. Each quote must lie whole within one unbroken span of the named session's own text. */
export function checkQuotes({ record, session }: PlacedRecord): CheckedRecord | QuoteFault {
  const wanted = [...new Set(record.quotes.filter((quote) => quote.trim() !== ''))];
  const found = wanted.map((quote) => occurrencesOf(quote, session.blocks));
  if (found.some((occurrences) => occurrences.length === 0)) return 'quoteNotFound';

  const telling = found.filter(([first]) => quoteLength(first?.text ?? '') >= MIN_QUOTE_LENGTH);
  if (telling.length === 0) return 'quoteTooShort';

  const actIndex = record.act === undefined ? undefined : wanted.indexOf(record.quotes[record.act - 1] ?? '');
  const quotes = chooseOccurrences(found, actIndex);
  const act = locateAct(quotes, session.blocks, actIndex);
  // A bare "no" in this window is enough to make an earlier step news.
  if (!act || !quotes.some(({ block }) => block.fresh)) return 'alreadyRead';
  return { record, session, quotes, act };
}
