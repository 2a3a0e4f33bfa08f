import type { StoreReader } from '@touchstone/ledger';

/** Any white space but one blank. Replacing those too would make the first search several times slower. */
const ODD_SPACE = /\s{2,}|[^\S ]/g;

/** The findings' words as they were stored, in lower case. */
export class SearchIndex {
  readonly #entries = new Map<string, { readonly version: string; readonly text: string }>();

  /** Reads only the findings that are new or rewritten. */
  async update(reader: StoreReader): Promise<void> {
    let missing: string[] | undefined;
    if (this.#entries.size > 0) {
      const versions = await reader.findingVersions();
      for (const [id, { version }] of this.#entries) if (versions.get(id) !== version) this.#entries.delete(id);
      missing = [...versions.keys()].filter((id) => !this.#entries.has(id));
    }
    for (const { id, version, text } of await reader.findingTexts(missing))
      this.#entries.set(id, { version, text: text.toLowerCase().replace(ODD_SPACE, ' ') });
  }

  /** The ids of the findings that hold all of these lower-case words and phrases. */
  search(words: readonly string[]): Set<string> {
    const found = new Set<string>();
    for (const [id, { text }] of this.#entries) if (words.every((word) => text.includes(word))) found.add(id);
    return found;
  }
}
