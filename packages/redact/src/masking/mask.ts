import { type Find, type Finder, spansOf } from '../search/finder.js';
import { type MaskCounts, type Piece, SendCheckError } from '../types.js';
import { markerFor, mergeSpans, type Span, unitAround } from './markers.js';

/** A mask can change how its neighbours read, so masking repeats. After this many passes the masks grow. */
const EXACT_PASSES = 3;

/** Secrets in the joined text, and in each piece of content alone, where no neighbour can disguise them. */
function findAll(find: Finder, pieces: readonly Piece[], joined: string): Span[] {
  const spans = spansOf(find(joined).finds);
  if (pieces.length === 1) return spans;
  let offset = 0;
  for (const { text, frame } of pieces) {
    for (const span of frame ? [] : spansOf(find(text).finds, offset)) spans.push(span);
    offset += text.length;
  }
  return mergeSpans(spans);
}

function widen(text: string, spans: readonly Span[], margin: number): Span[] {
  return mergeSpans(
    spans.map((span) => ({
      ...span,
      start: unitAround(text, Math.max(0, span.start - margin)).start,
      end: unitAround(text, Math.min(text.length, span.end + margin)).end,
    })),
  );
}

/** Replaces the part of each span that lies in content, and counts the spans that changed something. */
function replace(pieces: readonly Piece[], spans: readonly Span[], tally: MaskCounts | undefined): Piece[] {
  let offset = 0;
  let next = 0;
  let counted: Span | undefined;
  return pieces.map((piece) => {
    const [from, to] = [offset, offset + piece.text.length];
    offset = to;
    if (piece.frame || from === to) return piece;
    let text = '';
    let copied = 0;
    for (let span = spans[next]; span && span.start < to; span = spans[++next]) {
      if (span.end <= from) continue;
      const [start, end] = [Math.max(span.start, from) - from, Math.min(span.end, to) - from];
      const marker = markerFor(span.kind);
      if (tally && span !== counted && piece.text.slice(start, end) !== marker) {
        tally[span.kind] = (Object.hasOwn(tally, span.kind) ? (tally[span.kind] ?? 0) : 0) + 1;
        counted = span;
      }
      text += piece.text.slice(copied, start) + marker;
      copied = end;
      if (span.end > to) break;
    }
    return { text: text + piece.text.slice(copied) };
  });
}

/**
 * Masks content until the joined pieces hold nothing to find, which is what makes the result pass the send check.
 * Growing masks end a chain of secrets in a few passes, and reach the content that turned a frame into a value.
 * Throws a `SendCheckError` if the frames fail the check whatever the content.
 */
export function mask(find: Finder, input: readonly Piece[], tally?: MaskCounts, passesMade = 0): string[] {
  let pieces = input;
  let isExhausted = false;
  for (let pass = passesMade + 1; ; pass++) {
    const texts = pieces.map(({ text }) => text);
    const joined = texts.join('');
    const spans = findAll(find, pieces, joined);
    if (!spans[0]) return texts;
    if (isExhausted) throw new SendCheckError(spans[0].kind);
    const margin = pass > EXACT_PASSES ? 8 ** (pass - EXACT_PASSES) : 0;
    isExhausted = margin >= joined.length;
    pieces = replace(pieces, margin > 0 ? widen(joined, spans, margin) : spans, tally);
  }
}

/** Masks each block that was found in a text. One pass nearly always does, which one search of them all confirms. */
export function maskBlocks(find: Finder, text: string, finds: readonly Find[], tally?: MaskCounts): string[] {
  const blocks = finds.map(({ start, end, spans }) => replace([{ text: text.slice(start, end) }], spans, tally));
  const texts = blocks.map(([piece]) => piece?.text ?? '');
  if (find(texts.join('')).finds.length === 0) return texts;
  return blocks.map((pieces) => mask(find, pieces, tally, 1).join(''));
}
