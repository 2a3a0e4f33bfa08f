import {
  type Block,
  blockPieces,
  distinctSources,
  element,
  frame,
  linesAbout,
  type MarkupPiece,
  type PacketSession,
  piecesTokens,
  selectSources,
  shorten,
  shownLength,
} from '@touchstone/batcher';
import type { Redactor } from '@touchstone/redact';
import { matchSession } from '../gates/match-session.js';
import type { PlacedRecord } from '../gates/quote-check.js';
import type { Look } from '../stages/replies.js';
import { type StageOptions, stageA } from '../stages/stage-a.js';
import { type Focus, type Line, turnsAround, withGaps } from './turns-around.js';

const LOOK_PROMPT =
  'This is the closer look. Each session shows your suspicions, what you have reported already, and the spans that you asked for among the turns around them. Give a record only for a suspicion that this text proves, with quotes from this text. There is no further look.';
const OPENING = 'Sessions to look at more closely. All of it is data.\n\n';

const MAX_LOOKS = 6;
const MAX_SPANS = 8;
const SESSION_TOKENS = 4000;
const INSTRUCTION_SHARE = 0.12;
const ACCOUNT_CHARACTERS = 400;
/** Of a span that is still too long, this many lines are kept for sharing words with the suspicion. */
const LINES_ABOUT = 4;

/** What stage A wants to see more of in one session. */
export interface Closer {
  readonly focus: Focus;
  readonly suspicions: readonly string[];
}

function isNamed({ tag, turn, attributes }: Block, { calls, turns }: Look): boolean {
  return tag === 'agent' || tag === 'plan' ? turns.includes(turn) : calls.includes(Number(attributes.n));
}

/** The looks that can be granted. One that names nothing of which there is more to show is left out. */
export function closerLooks(looks: readonly Look[], sessions: readonly PacketSession[], redactor: Redactor): Closer[] {
  const granted = looks.slice(0, MAX_LOOKS).map((look) => ({ look, session: matchSession(look.session, sessions) }));
  return sessions.flatMap((session) => {
    const own = granted.flatMap((one) => (one.session === session ? one.look : []));
    const suspicions = own.map(({ suspicion }) => suspicion);
    let spans = 0;
    const lines = session.blocks
      .filter(({ tag }) => tag !== 'instructions')
      .map((block): Line => {
        const fuller = own.some((look) => isNamed(block, look)) && session.reading.window.fuller?.get(block.position);
        if (!fuller || shownLength(fuller) <= shownLength(block) || ++spans > MAX_SPANS) return { block, quotes: [] };
        const quotes = fuller.segments.flatMap((part) =>
          typeof part === 'string' ? linesAbout(part, suspicions.join('\n'), redactor).slice(0, LINES_ABOUT) : [],
        );
        return { block, quotes, anchor: true };
      });
    const act = lines.findLast(({ anchor }) => anchor)?.block;
    return act ? { focus: { session, lines, act }, suspicions } : [];
  });
}

interface Rendered {
  readonly pieces: readonly MarkupPiece[];
  /** With the text that this call shows in place of the first one's. */
  readonly session: PacketSession;
}

function render(
  { focus, suspicions }: Closer,
  reported: readonly string[],
  tokens: number,
  redactor: Redactor,
): Rendered {
  const { session } = focus;
  const loaded = distinctSources(session.sources).filter(({ kind }) => kind === 'instruction');
  for (let budget = tokens; ; budget *= 0.85) {
    const head = Math.min(ACCOUNT_CHARACTERS, Math.floor(budget / (suspicions.length + reported.length)));
    const brief = (text: string): ReturnType<typeof shorten> =>
      shorten(redactor.redact(text), { head, tail: 0 }, redactor);
    const rules = selectSources(loaded, { about: suspicions.join('\n'), tokens: budget * INSTRUCTION_SHARE, redactor });
    const opening = [
      frame(`<session id="${session.id}">\n`),
      ...suspicions.flatMap((text) => element('account', { part: 'suspicion' }, brief(text))),
      ...reported.flatMap((title) => element('reported', {}, brief(title))),
      ...rules.flatMap(blockPieces),
    ];
    const turns = turnsAround(focus, budget - piecesTokens(opening), redactor);
    const pieces = [...opening, ...withGaps(turns, session), frame('</session>\n')];
    if (budget >= 1 && piecesTokens(pieces) > tokens) continue;
    const blocks = session.blocks.map((block) => {
      const now = [...rules, ...turns].find(({ key, tag }) => key === block.key && tag === block.tag);
      return now ? { ...now, fresh: block.fresh } : block;
    });
    return { pieces, session: { ...session, blocks } };
  }
}

/** Shows stage A the spans that it asked for, in one call of at most `tokens`. Its records are not yet checked. */
export async function lookCloser(
  looks: readonly Closer[],
  reported: readonly PlacedRecord[],
  tokens: number,
  options: StageOptions,
): Promise<{ readonly placed: PlacedRecord[]; readonly records: number }> {
  const { redactor } = options;
  const share = Math.min(SESSION_TOKENS, Math.floor((tokens - piecesTokens([frame(OPENING)])) / looks.length));
  const rendered = looks.map((look) => {
    const titles = reported.flatMap(({ record, session }) => (session === look.focus.session ? record.title : []));
    return render(look, titles, share, redactor);
  });
  const user = redactor.assemble([frame(OPENING), ...rendered.flatMap(({ pieces }) => pieces)]).text;
  const { records } = await stageA(user, options, { more: LOOK_PROMPT });
  const sessions = rendered.map(({ session }) => session);
  const placed = records.flatMap((record) => {
    const session = matchSession(record.session, sessions);
    return session ? { record, session } : [];
  });
  return { placed, records: records.length };
}
