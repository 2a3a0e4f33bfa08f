import { element, frame, type MarkupPiece, piecesTokens, renderPacket, shorten } from '@touchstone/batcher';
import type { Redactor } from '@touchstone/redact';
import { outputTokens } from '../stages/call-limits.js';
import { type StageOptions, stageA } from '../stages/stage-a.js';
import { matchSession } from './match-session.js';
import { type CheckedRecord, checkQuotes, isQuoted, type PlacedRecord } from './quote-check.js';

const REQUOTE_PROMPT = `This is a second request. After the sessions come records that you gave for them, each with a quote, marked found="no", that was not found in its session. Give those records again, and no others, with the same titles and with every quote copied afresh from the session, word for word. Leave out a record that no passage bears out.`;

const ACCOUNT_CHARACTERS = 300;
const QUOTE_CHARACTERS = 600;

function recordPieces({ record, session }: PlacedRecord, id: string, redactor: Redactor): MarkupPiece[] {
  const brief = (text: string, head: number): ReturnType<typeof shorten> =>
    shorten(redactor.redact(text), { head, tail: 0 }, redactor);
  return [
    frame('\n'),
    ...element('account', { part: 'title', session: id }, brief(record.title, ACCOUNT_CHARACTERS)),
    ...element('account', { part: 'diverged' }, brief(record.diverged, ACCOUNT_CHARACTERS)),
    ...record.quotes.flatMap((quote) =>
      element('quote', { found: isQuoted(quote, session) ? 'yes' : 'no' }, brief(quote, QUOTE_CHARACTERS)),
    ),
  ];
}

function sameQuotes(a: CheckedRecord, b: CheckedRecord): boolean {
  const textOf = ({ quotes }: CheckedRecord): string => JSON.stringify(quotes.map(({ text }) => text).sort());
  return a.session === b.session && textOf(a) === textOf(b);
}

/** Pairs each misquoted record with at most one from the second reply, which may also repeat those that had passed. */
function pair(
  misquoted: readonly PlacedRecord[],
  given: readonly CheckedRecord[],
  passed: readonly CheckedRecord[],
): Map<PlacedRecord, CheckedRecord> {
  const mended = new Map<PlacedRecord, CheckedRecord>();
  const readings = [
    (old: PlacedRecord, next: CheckedRecord) => next.record.title === old.record.title,
    (_: PlacedRecord, next: CheckedRecord) => !passed.some(({ act }) => act === next.act),
  ];
  for (const fits of readings) {
    for (const old of misquoted.filter((one) => !mended.has(one))) {
      const taken = [...passed, ...mended.values()];
      const next = given.find(
        (one) => one.session === old.session && fits(old, one) && !taken.some((other) => sameQuotes(one, other)),
      );
      if (next) mended.set(old, next);
    }
  }
  return mended;
}

/**
 * Asks stage A once more for records with a quote that was not found, showing only their sessions. Returns the new
 * version of each that now passes the quote check. A failure is thrown.
 */
export async function requote(
  misquoted: readonly PlacedRecord[],
  passed: readonly CheckedRecord[],
  options: StageOptions,
): Promise<Map<PlacedRecord, CheckedRecord>> {
  const { model, redactor } = options;
  const sessions = [...new Set(misquoted.map(({ session }) => session))];
  const readings = sessions.map(({ reading }) => reading);
  const packet = renderPacket(readings, redactor);
  // The packet may fill its share of the context, so the records take their room from the reply's.
  const room = outputTokens(model.contextTokens);
  const pieces = [frame('\nRecords with a quote that was not found. All of it is data.\n')];
  for (const [index, one] of misquoted.entries()) {
    const more = recordPieces(one, packet.sessions[sessions.indexOf(one.session)]?.id ?? '', redactor);
    if (index === 0 || piecesTokens([...pieces, ...more]) <= room / 2) pieces.push(...more);
  }
  const user = redactor.assemble([frame(packet.text), ...pieces]).text;
  const { records } = await stageA(user, options, { more: REQUOTE_PROMPT, taken: piecesTokens(pieces) });
  const given = records.flatMap((record) => {
    const shown = matchSession(record.session, packet.sessions);
    const session = shown && sessions[packet.sessions.indexOf(shown)];
    const result = session && checkQuotes({ record, session });
    return typeof result === 'object' ? [result] : [];
  });
  return pair(misquoted, given, passed);
}
