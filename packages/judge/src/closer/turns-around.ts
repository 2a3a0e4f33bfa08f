import {
  type Block,
  blockPieces,
  element,
  type MarkupPiece,
  narrowBlock,
  type PacketSession,
  piecesTokens,
  shownLength,
} from '@touchstone/batcher';
import type { Redactor } from '@touchstone/redact';

/** Events on each side of the act and of a quote that come before all others. */
const NEAR = 3;
/** Events further than this from the act and every quote are left out, unless they are the person's words. */
const FAR = 40;
/** The last events of a log, which show whether the work was cut short. */
const ENDING = 3;

const note = (says: string, events?: number): MarkupPiece[] => element('note', { says, events }, []);
const gap = (events: number): MarkupPiece[] => note('omitted', events);
const isMode = ({ attributes }: Block): boolean => String(attributes.says).startsWith('plan mode');
export const holds = ({ segments }: Block, quote: string): boolean =>
  segments.some((segment) => typeof segment === 'string' && segment.includes(quote));

/** An event as stage A saw it. An anchor is shown first, and keeps the passages in `quotes`. */
export interface Line {
  readonly block: Block;
  readonly quotes: string[];
  anchor?: boolean;
}

/** A place in a session that is to be seen more fully. `lines` are in the order of the log. */
export interface Focus {
  readonly session: PacketSession;
  readonly lines: readonly Line[];
  readonly act: Block;
}

/** Sorts lines into the anchors, those beside them, and the rest, each nearest first. */
function rank({ lines, act, session }: Focus): [Line[], Line[], Line[]] {
  const anchors = lines.filter(({ anchor }) => anchor);
  const positions = anchors.map(({ block }) => block.position);
  const distance = ({ block }: Line): number => Math.min(...positions.map((at) => Math.abs(at - block.position)));
  const nearestFirst = (some: readonly Line[]): Line[] => some.toSorted((a, b) => distance(a) - distance(b));
  const people = lines.filter(({ block }) => block.tag === 'person');
  const inReach = lines.filter((line) => distance(line) <= FAR);
  // Parallel calls put a result far from its call.
  const calls = new Set(anchors.flatMap(({ block }) => block.attributes.n ?? []));
  const near = [
    ...lines.filter(({ block }) => block.key === session.reading.window.after.standing?.key),
    ...lines.filter(({ block }) => calls.has(block.attributes.n ?? '')),
    ...lines.filter(({ block }) => block.tag === 'person' || block.tag === 'plan').slice(0, 1),
    ...lines.filter(({ block }) => isMode(block) && block.position < act.position).slice(-1),
    ...people.filter(({ block }) => block.position < act.position).slice(-1),
    ...people.filter(({ block }) => block.position > act.position).slice(0, 1),
    ...lines.filter(({ block }) => block.tag === 'agent' && block.turn === act.turn).slice(-1),
    ...lines.filter(({ block }) => block.tag === 'agent' && block.turn === act.turn + 2).slice(-1),
    ...nearestFirst(inReach.filter((line) => distance(line) <= NEAR)),
    ...(session.reading.window.next ? [] : lines.slice(-ENDING).filter((line) => inReach.includes(line))),
  ];
  const first = new Set([...anchors, ...near]);
  const rest = nearestFirst([...new Set([...inReach, ...people])].filter((line) => !first.has(line)));
  return [anchors, [...first].slice(anchors.length), rest];
}

/** Renders blocks in order, with a note for each run of events between them, and one on how the log goes on. */
export function withGaps(blocks: readonly Block[], session: PacketSession): MarkupPiece[] {
  const { window } = session.reading;
  const loads = session.sources.filter(({ kind }) => kind === 'instruction');
  const between = (from: number, to: number): MarkupPiece[] => {
    const events = to - from - 1 - loads.filter(({ position }) => position > from && position < to).length;
    return events > 0 ? gap(events) : [];
  };
  return [
    ...(window.after.standing && !blocks.some(({ key }) => key === window.after.standing?.key)
      ? blockPieces(window.after.standing)
      : []),
    ...blocks.flatMap((block, index) => [
      ...between(blocks[index - 1]?.position ?? 0, block.position),
      ...blockPieces(block),
    ]),
    ...between(blocks.at(-1)?.position ?? 0, window.after.position + 1),
    ...note(window.next ? 'the session continues, omitted' : 'the log ends here'),
  ];
}

/** The turns around some events, as full as about `tokens` allows. */
export function turnsAround(focus: Focus, tokens: number, redactor: Redactor): Block[] {
  const [anchors, near, rest] = rank(focus);
  const shown = new Map<Line, Block>();
  const gapTokens = piecesTokens(gap(1000));
  const cost = (block: Block | undefined): number => (block ? piecesTokens(blockPieces(block)) + gapTokens : 0);
  let room = tokens;

  const fullest = ({ block, quotes }: Line): Block => {
    const fuller = focus.session.reading.window.fuller?.get(block.position);
    const better = fuller?.tag === block.tag && shownLength(fuller) > shownLength(block);
    return better && quotes.every((quote) => holds(fuller, quote))
      ? { ...block, attributes: { ...block.attributes, 'same-as': undefined }, segments: fuller.segments }
      : block;
  };
  const show = (line: Line, whole: Block, most: number): void => {
    const before = shown.get(line);
    const limit = Math.min(most, room + cost(before));
    if (limit <= cost(before)) return;
    let block = whole;
    for (let length = Math.min(shownLength(whole), limit * 3); cost(block) > limit; length *= 0.85) {
      if (length < 40) return;
      block = narrowBlock(whole, Math.floor(length), redactor, line.quotes);
    }
    if (before && shownLength(block) <= shownLength(before)) return;
    room -= cost(block) - cost(before);
    shown.set(line, block);
  };

  // Each group first gets a share, so that one long event cannot crowd out the others.
  for (const line of anchors) show(line, fullest(line), (tokens * 0.6) / anchors.length);
  const nearShare = Math.max(room / Math.max(1, near.length), 80);
  for (const line of near) show(line, fullest(line), nearShare);
  for (const line of [...anchors, ...near]) show(line, fullest(line), cost(shown.get(line)) + room / 3);
  for (const line of rest) show(line, line.block, tokens / 20);
  for (const line of [...anchors, ...near, ...rest]) show(line, fullest(line), tokens / 3);
  return focus.lines.flatMap((line) => shown.get(line) ?? []);
}
