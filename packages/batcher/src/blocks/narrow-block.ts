import type { Redactor } from '@touchstone/redact';
import type { Block, Segment } from './block.js';
import { shorten } from './condense.js';

/** How many characters of the log a block shows. */
export function shownLength({ segments }: Block): number {
  return segments.reduce<number>((sum, segment) => sum + (typeof segment === 'string' ? segment.length : 0), 0);
}

/** Cuts a text at both ends of each quote in it. */
function splitAt(text: string, quotes: readonly string[]): string[] {
  const cuts = quotes.flatMap((quote) => {
    const start = text.indexOf(quote);
    return start < 0 ? [] : [start, start + quote.length];
  });
  const ends = [...new Set([0, ...cuts, text.length])].sort((a, b) => a - b);
  return ends.slice(1).map((end, index) => text.slice(ends[index], end));
}

function joined(segments: readonly Segment[], redactor: Redactor): Segment[] {
  const result: Segment[] = [];
  for (const segment of segments) {
    const last = result.at(-1);
    if (typeof last === 'number' && typeof segment === 'number') result.splice(-1, 1, last + segment);
    else if (typeof last === 'string' && typeof segment === 'string')
      result.splice(-1, 1, redactor.redact(last + segment));
    else result.push(segment);
  }
  return result;
}

/** Shortens a block to about `characters`, keeping its ends and the text in and around `quotes`. */
export function narrowBlock(
  block: Block,
  characters: number,
  redactor: Redactor,
  quotes: readonly string[] = [],
): Block {
  if (shownLength(block) <= characters) return block;
  const parts = block.segments.flatMap<string | number>((segment) =>
    typeof segment === 'string' ? splitAt(segment, quotes) : segment,
  );
  const lengths = parts.flatMap((part) => (typeof part === 'string' ? [part.length] : [])).sort((a, b) => a - b);
  // What a short part does not need goes to the longer ones.
  let [room, share] = [characters, 0];
  for (const [index, length] of lengths.entries()) {
    share = Math.floor(room / (lengths.length - index));
    if (length > share) break;
    room -= length;
  }
  const segments = parts.flatMap((part, index) => {
    if (typeof part === 'number') return [part];
    // An omission that is there already grows, so that the text does not fall into ever more pieces.
    const beforeOmission = typeof parts[index + 1] === 'number';
    const afterOmission = typeof parts[index - 1] === 'number';
    const head = beforeOmission ? share : afterOmission ? 0 : Math.floor(share / 2);
    return shorten(redactor.redact(part), { head, tail: share - head }, redactor);
  });
  return { ...block, segments: joined(segments, redactor) };
}
