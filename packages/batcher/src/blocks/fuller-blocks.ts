import type { Redactor } from '@touchstone/redact';
import type { Block } from './block.js';
import { narrowBlock, shownLength } from './narrow-block.js';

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
