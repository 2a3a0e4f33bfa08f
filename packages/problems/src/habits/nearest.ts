import { stemmer } from 'stemmer';

/** A word that more entries have than this tells nothing, and would make every search slow. */
const MOST_HOLDERS = 200;

const wordsOf = (text: string): Set<string> =>
  new Set(
    text
      .toLowerCase()
      .match(/[\u3040-\u9fff]|[\p{L}\p{N}]+/gu)
      ?.map((word) => stemmer(word)),
  );

/** Finds the entries that share the rarest words with a text. It only chooses what a model sees when not all of it fits. */
export class Nearest<Entry> {
  readonly #holders = new Map<string, Set<Entry>>();

  add(entry: Entry, text: string): void {
    for (const word of wordsOf(text)) this.#holders.set(word, (this.#holders.get(word) ?? new Set()).add(entry));
  }

  /** The nearest first. */
  to(text: string, isWanted: (entry: Entry) => boolean): Entry[] {
    const scores = new Map<Entry, number>();
    for (const word of wordsOf(text)) {
      const holders = this.#holders.get(word);
      if (!holders || holders.size > MOST_HOLDERS) continue;
      const weight = Math.log(1 + MOST_HOLDERS / holders.size) ** 2;
      for (const entry of holders) scores.set(entry, (scores.get(entry) ?? 0) + weight);
    }
    return [...scores.keys()].filter(isWanted).sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
  }
}

/** The first of each list, then the second of each, and so on, without repeats. */
export function inTurns<Entry>(lists: readonly (readonly Entry[])[], depth: number): Set<Entry> {
  return new Set(Array.from({ length: depth }, (_, rank) => lists.flatMap((list) => list[rank] ?? [])).flat());
}
