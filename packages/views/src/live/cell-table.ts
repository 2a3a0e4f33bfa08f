import { cursorOf } from '../apply-patch.js';
import type { EvalEvent, JudgeEvent } from '../events/events.js';
import { type CellKey, type EvalCellRow, ROW_WINDOW, type RowsPage, type RowsQuery, type VerdictRow } from '../wire.js';
import { QueryError } from './live-view.js';
import { pageOf, searchWords } from './page-of.js';

/** One row for each model, variant, prompt and repeat, in order of first appearance. */
export class CellTable<Row extends VerdictRow | EvalCellRow> {
  readonly #rows: Row[] = [];
  readonly #places = new Map<string, number>();
  readonly #changed = new Set<number>();
  readonly #models = new Set<string>();
  readonly #variants = new Set<string>();
  readonly #categories = new Set<string>();

  /** Finds the place of a cell and the row that is there. A new place must be filled by the next `put`. */
  locate({ model, variant, prompt_id, repeat }: Extract<EvalEvent | JudgeEvent, { repeat: number }>): {
    key: CellKey;
    seq: number;
    earlier: Row | undefined;
  } {
    const key = [model, variant, prompt_id, repeat] as const;
    const id = JSON.stringify(key);
    const seq = this.#places.get(id) ?? this.#rows.length;
    this.#places.set(id, seq);
    return { key, seq, earlier: this.#rows[seq] };
  }

  put(row: Row): void {
    this.#rows[row.seq] = row;
    this.#changed.add(row.seq);
    this.#models.add(row.model);
    this.#variants.add(row.variant);
    if (row.category) this.#categories.add(row.category);
  }

  get size(): number {
    return this.#rows.length;
  }

  /** The row whose key is this JSON. */
  find(id: string): Row | undefined {
    return this.#rows[this.#places.get(id) ?? -1];
  }

  /** The rows of a model, variant and category, each of which may be left open. */
  select({ model, variant, category }: RowsQuery = {}): Row[] {
    return this.#rows.filter(
      (row) =>
        (!model || row.model === model) &&
        (!variant || row.variant === variant) &&
        (!category || row.category === category),
    );
  }

  facets(): { models: string[]; variants: string[]; categories: string[] } {
    return { models: [...this.#models], variants: [...this.#variants], categories: [...this.#categories] };
  }

  newest(): Row[] {
    return this.#rows.slice(-ROW_WINDOW);
  }

  /** Those of the newest rows that changed since the last call. */
  takeChanged(): Row[] {
    const changed = this.newest().filter(({ seq }) => this.#changed.has(seq));
    this.#changed.clear();
    return changed;
  }

  page(query: RowsQuery, meets: (row: Row) => boolean, textOf: (row: Row) => string): RowsPage<Row> {
    const { before } = query;
    if (before && !/^\d{1,10}$/.test(before)) throw new QueryError('before must be the `next` of a page.');
    const words = searchWords(query);
    const hasWords = (row: Row): boolean => {
      const text = `${row.model} ${row.variant} ${row.prompt_id} ${row.category} ${textOf(row)}`.toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const matches = this.select(query).filter((row) => meets(row) && (words.length === 0 || hasWords(row)));
    return pageOf(matches, { ...query, before: before && cursorOf({ seq: Number(before) }) });
  }
}
