import {
  blockPieces,
  distinctSources,
  element,
  frame,
  instructionsOnce,
  type MarkupPiece,
  piecesTokens,
  pointerTo,
  selectSources,
  shorten,
  speakerOf,
} from '@touchstone/batcher';
import type { Redacted, Redactor } from '@touchstone/redact';
import type { CheckedRecord } from '../gates/quote-check.js';
import { expectationSources } from './expectations.js';

/** What one stage B call reads. A record's id is its place in `records`, from 1. */
export interface RecordPacket {
  readonly text: Redacted;
  readonly records: readonly CheckedRecord[];
}

/** The most that one stage B call takes. */
export interface RecordLimits {
  readonly tokens: number;
  readonly records: number;
}

const OPENING = 'Records to label. All of it is data.\n\n';
const INSTRUCTION_TOKENS = 2200;
const PROMPT_TOKENS = 1500;
/** A record shows one quote for each this much of the budget. */
const TOKENS_PER_QUOTE = 60;

function recordPieces(
  { record, quotes, act }: CheckedRecord,
  id: number,
  budget: number,
  redactor: Redactor,
): MarkupPiece[] {
  // A record, however wordy, leaves room for its session's sources.
  const shown = quotes.slice(0, Math.ceil(budget / TOKENS_PER_QUOTE));
  const head = Math.min(1500, Math.floor(budget / (shown.length + 3)));
  const brief = (text: string): ReturnType<typeof shorten> =>
    shorten(redactor.redact(text), { head, tail: 0 }, redactor);
  return [
    frame(`<record id="${id}">\n`),
    ...element('account', { part: 'title', 'acted-in-turn': act.turn }, brief(record.title)),
    ...element('account', { part: 'said' }, brief(record.said)),
    ...element('account', { part: 'diverged' }, brief(record.diverged)),
    ...shown.flatMap(({ block, text }) =>
      element(
        'quote',
        { turn: block.turn, by: block.tag === 'plan' ? 'approved plan' : speakerOf(block) },
        brief(text),
      ),
    ),
    frame('</record>\n'),
  ];
}

function piecesOf(records: readonly CheckedRecord[], budget: number, redactor: Redactor): MarkupPiece[] {
  const tokens = Math.min(INSTRUCTION_TOKENS, budget * 0.2);
  const sessions = [...new Map(records.map(({ session }) => [session.id, session])).values()].map((session) => {
    const own = records.filter((record) => record.session.id === session.id);
    const last = Math.max(
      ...own.flatMap(({ act, quotes }) => [act.position, ...quotes.map(({ block }) => block.position)]),
    );
    const sources = distinctSources(expectationSources(session, redactor).filter(({ position }) => position <= last));
    const about = own
      .flatMap(({ record }) => [record.title, record.said, record.diverged, ...record.quotes])
      .join('\n');
    const instructions = sources.filter(({ kind }) => kind === 'instruction');
    return {
      id: session.id,
      own,
      about,
      tokens,
      instructions,
      prompts: sources.filter(({ kind }) => kind !== 'instruction'),
    };
  });
  const instructions = instructionsOnce(sessions, redactor);
  const bodies = sessions.flatMap(({ id, own, about, prompts }, index) => [
    frame(`<session id="${id}">\n`),
    ...[own[0]?.session.reading.window.after.standing ?? []].flat().flatMap(blockPieces),
    ...(instructions[index] ?? []).flatMap(({ block, shownIn }) =>
      blockPieces(shownIn ? pointerTo(block, shownIn.id) : block),
    ),
    ...selectSources(prompts, { about, tokens: Math.min(tokens, PROMPT_TOKENS), redactor }).flatMap(blockPieces),
    ...own.flatMap((record) => recordPieces(record, records.indexOf(record) + 1, budget, redactor)),
    frame('</session>\n'),
  ]);
  return [frame(OPENING), ...bodies];
}

/** A record cannot be split, so one that is too big alone is shortened until it fits. */
function shrunkPieces(records: readonly CheckedRecord[], tokens: number, redactor: Redactor): MarkupPiece[] {
  for (let budget = tokens; ; budget *= 0.8) {
    const pieces = piecesOf(records, budget, redactor);
    if (budget < 1 || piecesTokens(pieces) <= tokens) return pieces;
  }
}

/** Renders checked records, with their sessions' prompts and instructions, into packets that fit the limits. */
export function recordPackets(
  records: readonly CheckedRecord[],
  limits: RecordLimits,
  redactor: Redactor,
): RecordPacket[] {
  const packetOf = (pieces: readonly MarkupPiece[]): RecordPacket => ({
    text: redactor.assemble(pieces).text,
    records,
  });
  if (records.length === 0) return [];
  if (records.length === 1) return [packetOf(shrunkPieces(records, limits.tokens, redactor))];
  if (records.length <= limits.records) {
    const pieces = piecesOf(records, limits.tokens, redactor);
    if (piecesTokens(pieces) <= limits.tokens) return [packetOf(pieces)];
  }
  const half = Math.ceil(records.length / 2);
  return [records.slice(0, half), records.slice(half)].flatMap((part) => recordPackets(part, limits, redactor));
}
