import type { Redactor } from '@touchstone/redact';
import type { Block, Segment } from './block.js';
import { shorten } from './excerpt.js';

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

/** The most text that is held for one window, beside the window's own. */
export const MAX_FULLER_CHARACTERS = 4_000_000;

/** Holds less shortened renderings of a window's events. When they outgrow the bound, the longest give way. */
export class FullerBlocks {
  readonly #redactor: Redactor;
  #blocks = new Map<number, Block>();
  #characters = 0;
  #longest = Number.POSITIVE_INFINITY;

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  add(block: Block | undefined): void {
    if (block) this.#put(block);
    while (this.#characters > MAX_FULLER_CHARACTERS && this.#longest > 0) {
      const blocks = [...this.#blocks.values()];
      const longest = blocks.reduce((most, held) => Math.max(most, shownLength(held)), 0);
      this.#longest = Math.floor(Math.min(this.#longest, longest) / 2);
      this.#characters = 0;
      for (const held of blocks) this.#put(held);
    }
  }

  /** Hands over what is held, by position, and goes on with only the renderings of `carried`. */
  take(carried: readonly Block[]): ReadonlyMap<number, Block> {
    const all = this.#blocks;
    const kept = carried.flatMap(({ position }) => all.get(position) ?? []);
    this.#blocks = new Map(kept.map((block) => [block.position, block]));
    this.#characters = kept.reduce((sum, block) => sum + shownLength(block), 0);
    this.#longest = Number.POSITIVE_INFINITY;
    return all;
  }

  #put(block: Block): void {
    // A slice of a string keeps the whole of it alive, and a copy does not.
    const copy = structuredClone(narrowBlock(block, this.#longest, this.#redactor));
    this.#blocks.set(block.position, copy);
    this.#characters += shownLength(copy);
  }
}
