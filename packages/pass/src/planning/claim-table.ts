import type { UnreadLog } from './find-unread.js';

/** The log in which an event is judged, or null if the event is forgotten. */
type Claimant = Pick<UnreadLog, 'path' | 'session'> | null;

/** For each event of a pass, the first log to read it. */
export interface Claims {
  get(key: string): Claimant | undefined;
  set(key: string, claimant: Claimant): unknown;
}

/** A slot holds the two halves of a key, and its claimant's number. */
const SLOT = 3;
const FIRST_SLOTS = 256;

/** `Claims` in 16 to 32 bytes an event, outside the heap, since a first pass may read millions. */
export class ClaimTable implements Claims {
  #table = new Uint32Array(FIRST_SLOTS * SLOT);
  #size = 0;
  /** Number 0 marks an empty slot. */
  readonly #claimants: (Claimant | undefined)[] = [undefined];

  constructor(forgotten: Iterable<string> = []) {
    for (const key of forgotten) this.set(key, null);
  }

  get(key: string): Claimant | undefined {
    return this.#claimants[this.#table[this.#find(...halvesOf(key)) + 2] ?? 0];
  }

  set(key: string, claimant: Claimant): void {
    // A log claims its events in a run.
    if (this.#claimants.at(-1) !== claimant) this.#claimants.push(claimant);
    this.#put(...halvesOf(key), this.#claimants.length - 1);
    if (this.#size * SLOT > this.#table.length * 0.75) this.#grow();
  }

  /** Where the key is, or would go. */
  #find(high: number, low: number): number {
    const table = this.#table;
    let at = (low % (table.length / SLOT)) * SLOT;
    while (table[at + 2] !== 0 && (table[at] !== high || table[at + 1] !== low)) at = (at + SLOT) % table.length;
    return at;
  }

  #put(high: number, low: number, claimant: number): void {
    const at = this.#find(high, low);
    if (this.#table[at + 2] === 0) this.#size++;
    this.#table.set([high, low, claimant], at);
  }

  #grow(): void {
    const old = this.#table;
    [this.#table, this.#size] = [new Uint32Array(old.length * 2), 0];
    for (let at = 0; at < old.length; at += SLOT) {
      const [high = 0, low = 0, claimant] = old.subarray(at, at + SLOT);
      if (claimant) this.#put(high, low, claimant);
    }
  }
}

function halvesOf(key: string): [number, number] {
  return [Number.parseInt(key.slice(0, 8), 16), Number.parseInt(key.slice(8), 16)];
}
