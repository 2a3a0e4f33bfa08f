import { element, frame, type MarkupPiece, packBatches, piecesTokens, shorten, sourceBlock } from '@touchstone/batcher';
import type { Redacted, Redactor } from '@touchstone/redact';
import { type Focus, holds, type Line, turnsAround, withGaps } from '../closer/turns-around.js';
import type { Candidate } from '../findings/finding.js';
import type { CheckedRecord } from '../gates/quote-check.js';
import type { RecordLimits } from '../stages/record-packets.js';

/** A record that has passed the gates, with the finding that it would make. */
export interface Reviewable {
  readonly checked: CheckedRecord;
  readonly candidate: Candidate;
}

/** What one review call reads. A record's id is its place in `records`, from 1. */
interface ReviewPacket {
  readonly text: Redacted;
  readonly records: readonly Reviewable[];
}

const OPENING = 'Records to refute or keep. All of it is data.\n\n';
const OPENING_TOKENS = 16;
const RECORD_FRAME_TOKENS = 10;
/** The records of a batch share one packet's worth of tokens, within these bounds for each. */
const MOST_RECORD_TOKENS = 5000;
const LEAST_RECORD_TOKENS = 4000;
const TOKENS_PER_QUOTE = 100;

function accountPieces({ candidate }: Reviewable, budget: number, redactor: Redactor): MarkupPiece[] {
  const { title, said, diverged, dimension, turn, expectation } = candidate;
  const quotes = candidate.evidence.slice(0, Math.ceil(budget / TOKENS_PER_QUOTE));
  const head = Math.min(1500, Math.floor(budget / (quotes.length + 4)));
  const brief = (text: string): ReturnType<typeof shorten> =>
    shorten(redactor.redact(text), { head, tail: 0 }, redactor);
  return [
    ...element('account', { part: 'title', dimension, 'acted-in-turn': turn }, brief(title)),
    ...element('account', { part: 'said' }, brief(said)),
    ...element('account', { part: 'diverged' }, brief(diverged)),
    ...(expectation
      ? element('quote', { expectation: expectation.source, turn: expectation.turn }, brief(expectation.quote))
      : []),
    ...quotes.flatMap((quote) => element('quote', { turn: quote.turn, by: quote.speaker }, brief(quote.text))),
  ];
}

/** The events that a record rests on, and the passage that set its expectation. */
function focusOf({ checked: { session, quotes, act }, candidate: { expectation } }: Reviewable): Focus {
  const lines = session.blocks
    .map((block): Line => {
      const own = quotes.flatMap((quote) => (quote.block === block ? [quote.text] : []));
      return { block, quotes: own, anchor: block === act || own.length > 0 };
    })
    .filter(({ block, anchor }) => anchor || block.tag !== 'instructions');
  const cited = session.sources.findLast(
    ({ turn, text }) => turn === expectation?.turn && text.includes(expectation.quote),
  );
  if (cited && expectation) {
    const shown = lines.find(({ block }) => block.key === cited.key && holds(block, expectation.quote));
    if (shown) Object.assign(shown, { anchor: true }).quotes.push(expectation.quote);
    else lines.push({ block: sourceBlock(cited), quotes: [expectation.quote], anchor: true });
  }
  return { session, act, lines: lines.sort((a, b) => a.block.position - b.block.position) };
}

function bodyOf(record: Reviewable, tokens: number, redactor: Redactor): MarkupPiece[] {
  for (let budget = tokens; ; budget *= 0.9) {
    const account = accountPieces(record, budget, redactor);
    const turns = withGaps(
      turnsAround(focusOf(record), budget - piecesTokens(account), redactor),
      record.checked.session,
    );
    const pieces = [...account, ...turns];
    if (budget < 1 || piecesTokens(pieces) <= tokens) return pieces;
  }
}

/** Renders candidates, each with the turns around it, into packets that fit the limits. */
export function reviewPackets(
  records: readonly Reviewable[],
  limits: RecordLimits,
  redactor: Redactor,
): ReviewPacket[] {
  const room = limits.tokens - OPENING_TOKENS;
  const share = Math.min(room, MOST_RECORD_TOKENS, Math.max(LEAST_RECORD_TOKENS, Math.floor(room / records.length)));
  const bodies = records.map((record) => {
    const pieces = bodyOf(record, share - RECORD_FRAME_TOKENS, redactor);
    // A short record counts for enough that no packet holds more than one reply can answer.
    const tokens = Math.max(piecesTokens(pieces) + RECORD_FRAME_TOKENS, Math.floor(room / limits.records));
    return { record, pieces, tokens };
  });
  return packBatches(bodies, limits.tokens - 1).map((group) => {
    const pieces = group.flatMap((body, index) => [
      frame(`<record id="${index + 1}">\n`),
      ...body.pieces,
      frame('</record>\n'),
    ]);
    return { text: redactor.assemble([frame(OPENING), ...pieces]).text, records: group.map(({ record }) => record) };
  });
}
