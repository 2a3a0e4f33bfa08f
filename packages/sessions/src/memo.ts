/** Remembers one value for each name, while its stamp stays the same. Past `most` in weight, the least recently used go. */
export class Memo<Value> {
  readonly #entries = new Map<string, { stamp: string; value: Promise<Value>; weight: number }>();
  readonly #most: number;
  readonly #weigh: (value: Value) => number;
  #weight = 0;

  constructor(most: number, weigh: (value: Value) => number = () => 1) {
    this.#most = most;
    this.#weigh = weigh;
  }

  has(name: string, stamp: string): boolean {
    return this.#entries.get(name)?.stamp === stamp;
  }

  async get(name: string, stamp: string, make: () => Promise<Value>): Promise<Value> {
    const known = this.#entries.get(name);
    const entry = known?.stamp === stamp ? known : { stamp, value: make(), weight: 0 };
    this.#drop(name);
    this.#entries.set(name, entry);
    this.#weight += entry.weight;
    const value = await entry.value.catch((error: unknown) => {
      this.#drop(name);
      throw error;
    });
    if (entry !== known && this.#entries.get(name) === entry) {
      entry.weight = this.#weigh(value);
      this.#weight += entry.weight;
      for (const oldest of this.#entries.keys()) if (this.#weight > this.#most && oldest !== name) this.#drop(oldest);
    }
    return value;
  }

  #drop(name: string): void {
    this.#weight -= this.#entries.get(name)?.weight ?? 0;
    this.#entries.delete(name);
  }
}
