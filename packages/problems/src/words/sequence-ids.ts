const FIRST_SLOTS = 1024;

/** Folds one more number into a sequence's hash, which starts at 0. */
export const mix = (hash: number, value: number): number => (Math.imul(hash ^ value, 0x9e3779b1) + 1) | 0;

/**
 * Numbers each distinct sequence of integers, from 0 upwards. A `Map` would need a new string for each of the millions
 * of words that are looked up.
 */
export class SequenceIds {
  /** A hash table with linear probing. Each slot holds a place in `#entries`, or 0. */
  #slots = new Int32Array(FIRST_SLOTS);
  /** For each sequence: its hash, id and length, and then its values. */
  #entries = new Int32Array(FIRST_SLOTS);
  #end = 1;
  #count = 0;

  /** The id of the first `length` of `values`, whose hash was made with `mix`. */
  of(values: Int32Array, length: number, hash: number): number {
    const slots = this.#slots;
    const entries = this.#entries;
    for (let slot = hash >>> Math.clz32(slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const entry = slots[slot] as number;
      if (entry === 0) return this.#add(slot, values.subarray(0, length), hash);
      if (entries[entry] !== hash || entries[entry + 2] !== length) continue;
      let same = 0;
      while (same < length && entries[entry + 3 + same] === values[same]) same++;
      if (same === length) return entries[entry + 1] as number;
    }
  }

  #add(slot: number, values: Int32Array, hash: number): number {
    const entry = this.#end;
    this.#end += 3 + values.length;
    if (this.#end > this.#entries.length) {
      const entries = new Int32Array(this.#end * 2);
      entries.set(this.#entries);
      this.#entries = entries;
    }
    this.#entries.set([hash, this.#count, values.length], entry);
    this.#entries.set(values, entry + 3);
    this.#slots[slot] = entry;
    if (this.#count * 2 > this.#slots.length) this.#spread();
    return this.#count++;
  }

  #spread(): void {
    const slots = new Int32Array(this.#slots.length * 4);
    for (const entry of this.#slots) {
      if (entry === 0) continue;
      let slot = (this.#entries[entry] as number) >>> Math.clz32(slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = entry;
    }
    this.#slots = slots;
  }
}
