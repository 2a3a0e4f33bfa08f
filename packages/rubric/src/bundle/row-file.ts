import { appendFileSync, existsSync } from 'node:fs';
import { decodeText } from '@touchstone/host';
import { parseLine } from '@touchstone/views';
import type { z } from 'zod';
import { readIfPresent, replaceFile, toLine, writing } from './files.js';

/** A line that is no row of its file. */
export interface UnreadableLine {
  readonly line: number;
  readonly text: string;
  /** The first field that is missing or wrong, if the line is a JSON object. */
  readonly field?: string;
}

function setAside(path: string, lines: readonly { readonly text: string }[]): void {
  const content = lines.map(({ text }) => `${text}\n`).join('');
  if (content) writing(path, () => appendFileSync(path, content, { flush: true }));
}

/** A JSON Lines file with one row for each key, of which the last wins. Only the holder of the lock may write. */
export class RowFile<Row extends object> {
  readonly path: string;
  /** By key, in order of first appearance. */
  readonly rows = new Map<string, Row>();
  readonly unreadable: UnreadableLine[] = [];
  /** The lines of rows that a later one of the same key hides, though it does not take their place. */
  readonly superseded: { readonly row: Row; readonly text: string }[] = [];
  readonly #keyOf: (row: Row) => string;
  #rewritten = false;

  /** `isLoss` says whether dropping a row for a later one of the same key would lose something. */
  constructor(
    path: string,
    schema: z.ZodType<Row>,
    keyOf: (row: Row) => string,
    isLoss?: (earlier: Row, later: Row) => boolean,
  ) {
    this.path = path;
    this.#keyOf = keyOf;
    const texts = new Map<Row, string>();
    // Not strict, since a killed run can leave half a character.
    const content = existsSync(path) ? decodeText(readIfPresent(path) ?? Buffer.alloc(0)) : '';
    for (const [index, text] of content.split(/\r\n?|\n/).entries()) {
      if (text.trim() === '') continue;
      const { data: row, error } = schema.safeParse(parseLine(text));
      if (!row) {
        this.unreadable.push({ line: index + 1, text, field: error?.issues[0]?.path[0]?.toString() });
        continue;
      }
      const earlier = this.rows.get(keyOf(row));
      if (earlier && isLoss?.(earlier, row)) this.superseded.push({ row: earlier, text: texts.get(earlier) ?? '' });
      this.rows.set(keyOf(row), row);
      texts.set(row, text);
    }
  }

  /** Where a rewrite moves the lines that could not be read. */
  get asidePath(): string {
    return this.path.replace(/(?:\.jsonl)?$/, '.unreadable.txt');
  }

  /** Where a rewrite moves the superseded rows. */
  get supersededPath(): string {
    return this.path.replace(/(?:\.jsonl)?$/, '.superseded.jsonl');
  }

  /** Stores a row at once. */
  append(row: Row): void {
    // The file may end in a torn line, or be in another encoding.
    if (!this.#rewritten) this.rewrite();
    writing(this.path, () => appendFileSync(this.path, toLine(row)));
    this.rows.set(this.#keyOf(row), row);
  }

  /** Replaces the file atomically with these rows, by default its own, and first moves unreadable and superseded lines aside. */
  rewrite(rows: Iterable<Row> = this.rows.values()): void {
    const kept = [...rows];
    if (!this.#rewritten) {
      setAside(this.asidePath, this.unreadable);
      setAside(this.supersededPath, this.superseded);
    }
    replaceFile(this.path, kept.map(toLine).join(''));
    this.#rewritten = true;
    this.rows.clear();
    for (const row of kept) this.rows.set(this.#keyOf(row), row);
  }
}
