import { type PacketSession, type ShownBlock, speakerOf } from '@touchstone/batcher';
import type { Redactor } from '@touchstone/redact';
import type { Evidence } from '../findings/finding.js';
import type { StageARecord } from '../stages/replies.js';
import { findQuote, MIN_QUOTE_LENGTH, quoteLength } from './find-quote.js';

/** One place where a quote occurs. */
export interface Occurrence {
  readonly block: ShownBlock;
  readonly text: string;
}

const byPerson = ({ block }: Occurrence): boolean => speakerOf(block) === 'person';
const isStep = (block: ShownBlock): boolean => ['agent', 'tool'].includes(speakerOf(block));

/**
 * Picks one occurrence of each quote. Words often occur twice, as when the agent runs the very command that the
 * person forbade, so a quote is placed by whose words it should be and then by nearness to the unambiguous ones.
 */
function chooseOccurrences(found: readonly (readonly Occurrence[])[], actIndex?: number): Occurrence[] {
  const certain = found.flatMap((occurrences) => (occurrences.length === 1 ? occurrences : []));
  const anchor = certain.findLast(({ block }) => block.fresh) ?? certain.at(-1);
  const hasStep = actIndex !== undefined || certain.some(({ block }) => isStep(block));

  return found.flatMap((occurrences, index) => {
    const wholePrompt = occurrences.some((one) => byPerson(one) && one.block.segments.join('').trim() === one.text);
    const wantStep = index === actIndex || !(hasStep || wholePrompt);
    const distance = ({ block }: Occurrence): number => {
      const gap = block.position - (anchor?.block.position ?? 0);
      // The person reacts to what is behind them.
      return anchor && byPerson(anchor) && wantStep && gap > 0 ? gap * 4 : Math.abs(gap);
    };
    const rank = (one: Occurrence): number[] => [
      Number(wantStep ? !isStep(one.block) : !byPerson(one)),
      Number(!one.block.fresh && !anchor?.block.fresh),
      Number(one.block.tag === 'result'),
      distance(one),
    ];
    const compare = (a: Occurrence, b: Occurrence): number => {
      const other = rank(b);
      return rank(a).reduce((order, value, at) => order || value - (other[at] ?? 0), 0);
    };
    return occurrences.toSorted(compare).slice(0, 1);
  });
}

/**
 * Finds the agent's step. `actIndex` is the quote that stage A named, and counts only if it is the agent's; -1 says
 * that the step is not quoted. Otherwise it is the step that the person's last quote answers.
 */
function locateAct(
  quotes: readonly Occurrence[],
  blocks: readonly ShownBlock[],
  actIndex?: number,
): ShownBlock | undefined {
  const named = actIndex === undefined ? undefined : quotes[actIndex]?.block;
  if (named && isStep(named)) return named;

  const quoted = quotes.map(({ block }) => block).sort((a, b) => a.position - b.position);
  const reaction = quoted.findLast((block) => speakerOf(block) === 'person');
  const answered = (block: ShownBlock): boolean => isStep(block) && block.position < (reaction?.position ?? 0);
  const unquoted = blocks.findLast(answered);
  return (
    quoted.findLast(answered) ??
    (actIndex === -1 ? unquoted : undefined) ??
    quoted.find(isStep) ??
    unquoted ??
    blocks.find((block) => isStep(block) && block.fresh) ??
    quoted.at(-1)
  );
}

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

/** A record's quotes as they are stored. */
export function evidenceOf({ quotes }: CheckedRecord, redactor: Redactor): Evidence[] {
  return quotes.map(({ block, text }) => {
    const { turn, key, position } = block;
    return { text: redactor.redact(text), turn, speaker: speakerOf(block), key, position };
  });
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
