import type { Piece, Redactor } from '@touchstone/redact';
import type { Attributes, Block, Segment } from './block.js';

/** Every tag that a packet of any stage uses. Text from a log or a model can open or close none of them. */
const TAGS = [
  'session',
  'earlier',
  'reported',
  'person',
  'agent',
  'plan',
  'call',
  'result',
  'instructions',
  'note',
  'omitted',
  'record',
  'account',
  'quote',
  'finding',
  'habit',
  'firing',
] as const;

type Tag = (typeof TAGS)[number];

// Invisible characters inside a name do not stop a model from reading it.
const NAMES = TAGS.map((tag) => [...tag].join('\\p{Cf}*')).join('|');
const FORGED_TAG = new RegExp(`[<\\uFF1C\\uFE64](?=[\\s\\p{Cf}/]*(?:${NAMES})(?![\\w-]))`, 'giu');

/** A piece of a packet. One with `original` is the log's own text, and may be quoted. */
export interface MarkupPiece extends Piece {
  readonly original?: string;
}

/** Escapes the bracket of anything that would read as one of the packet's tags, and leaves other markup alone. */
export function defuse(text: string): string {
  return text.replace(FORGED_TAG, (bracket) => (bracket === '<' ? '&lt;' : `&#${bracket.charCodeAt(0)};`));
}

export function frame(text: string): MarkupPiece {
  return { text, frame: true };
}

/** Renders an opening tag. String values are content, so that redaction still reaches them. */
function openTag(tag: Tag, attributes: Attributes, end = '>'): MarkupPiece[] {
  const pieces: MarkupPiece[] = [];
  let markup = `<${tag}`;
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'number') markup += ` ${name}="${value}"`;
    if (typeof value !== 'string') continue;
    pieces.push(frame(`${markup} ${name}="`), { text: value.replace(/[<\uFF1C\uFE64>"\s\p{Cc}]/gu, ' ') });
    markup = '"';
  }
  return [...pieces, frame(markup + end)];
}

/** Renders one element on lines of its own, with a marker for each omission. */
export function element(tag: Tag, attributes: Attributes, segments: readonly Segment[]): MarkupPiece[] {
  const [first] = segments;
  if (segments.length <= 1 && typeof first !== 'string') return openTag(tag, { ...attributes, omitted: first }, '/>\n');
  const body = segments.map((segment) =>
    typeof segment === 'number' ? frame(`<omitted chars="${segment}"/>`) : { text: defuse(segment), original: segment },
  );
  return [...openTag(tag, attributes), ...body, frame(`</${tag}>\n`)];
}

/** An element whose text was put together from masked parts, and is masked again as a whole. */
export function textElement(redactor: Redactor, tag: Tag, attributes: Attributes, text: string): MarkupPiece[] {
  return element(tag, attributes, [redactor.redact(text)]);
}

export function blockPieces(block: Block): MarkupPiece[] {
  return element(block.tag, block.attributes, block.segments);
}
