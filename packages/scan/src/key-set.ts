const FIRST_SLOTS = 256;

/** An event's key as a number above zero. Its 52 bits make a clash among ten million events a one in ninety chance. */
export function keyNumber(key: string): number {
  return Number.parseInt(key.slice(0, 13), 16) + 1;
}

/** A set of `keyNumber`s in 11 to 21 bytes each, outside the heap. A `Set` of the keys takes about ten times that. */
export class KeySet {
  #slots = new Float64Array(FIRST_SLOTS);
  #size = 0;

  constructor(keys: Iterable<number> = []) {
    for (const key of keys) this.add(key);
  }

  /** Whether the key was new. */
  add(key: number): boolean {
    const slots = this.#slots;
    const last = slots.length - 1;
    let slot = key & last;
    for (; slots[slot] !== 0; slot = (slot + 1) & last) if (slots[slot] === key) return false;
    slots[slot] = key;
    if (++this.#size > slots.length * 0.75) {
      [this.#slots, this.#size] = [new Float64Array(slots.length * 2), 0];
      for (const held of slots) if (held !== 0) this.add(held);
    }
    return true;
  }

  values(): Float64Array {
    const values = new Float64Array(this.#size);
    let filled = 0;
    for (const key of this.#slots) if (key !== 0) values[filled++] = key;
    return values;
  }
}
