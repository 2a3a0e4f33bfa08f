import type { Pack } from '../pack/load-pack.js';
import type { Manifest } from './manifest.js';
import type { Cell, Group, Report } from './rows.js';

/**
 * Gives each name one spelling throughout a bundle. An editor may store an accent as one character or as two, or leave
 * a space beside a name, and rows that look alike would then fall into different groups.
 */
export class Speller {
  readonly #declared: ReadonlySet<string>;
  readonly #firsts = new Map<string, string>();

  /** What the pack, the manifest and `known` name stays as it is. Of other names, the first spelling holds. */
  constructor(pack: Pack, { models = [] }: Manifest, known: Iterable<Group> = []) {
    const named = [...pack.prompt_variants, ...pack.dimensions, ...pack.categories.flatMap(({ prompts }) => prompts)];
    const names = [
      ...named.map(({ id }) => id),
      ...models.map(({ id, label }) => label || id),
      ...[...known].flatMap(({ model, variant }) => [model, variant]),
    ];
    for (const name of names) this.#first(name);
    this.#declared = new Set(names);
  }

  name(written: string): string {
    return this.#declared.has(written) ? written : this.#first(written);
  }

  cell<Row extends Cell>(row: Row): Row {
    return { ...this.#group(row), prompt_id: this.name(row.prompt_id) };
  }

  report(row: Report): Report {
    const { dim_scores: scores, dim_rationales: rationales } = row;
    return { ...this.#group(row), dim_scores: this.#keys(scores), dim_rationales: this.#keys(rationales) };
  }

  #first(name: string): string {
    const key = name.normalize().trim();
    const first = this.#firsts.get(key) ?? name;
    this.#firsts.set(key, first);
    return first;
  }

  #group<Row extends Group>(row: Row): Row {
    return { ...row, model: this.name(row.model), variant: this.name(row.variant) };
  }

  #keys<Value>(record: Record<string, Value>): Record<string, Value> {
    return Object.fromEntries(Object.entries(record).map(([key, value]) => [this.name(key), value]));
  }
}
