/** A set that holds at least the last `limit` values and at most twice as many, so that memory stays bounded. */
export class RecentSet {
  readonly #limit: number;
  #newer = new Set<string>();
  #older = new Set<string>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  has(value: string): boolean {
    return this.#newer.has(value) || this.#older.has(value);
  }

  add(value: string): void {
    if (this.#newer.size >= this.#limit) [this.#older, this.#newer] = [this.#newer, new Set()];
    this.#newer.add(value);
  }
}
