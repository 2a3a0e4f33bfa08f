import { join } from 'node:path';
import { decodeText } from '@touchstone/config';
import { parse } from 'csv-parse/sync';
import { FILES } from '../bundle/files.js';
import type { Bundle } from '../bundle/open-bundle.js';
import { groupId, type Report } from '../bundle/rows.js';
import { unguardCell } from './csv-text.js';
import { readIfPresent } from './read-if-present.js';

export interface ScoresFile {
  readonly bytes: Buffer;
  readonly columns: readonly string[];
  readonly reports: Map<string, Report>;
  /** How many rows could not be read. */
  readonly unreadable: number;
}

/** Reads a `scores.csv` of any generation, if there is one. */
export function readScores(folder: string, name: string = FILES.scores): ScoresFile | undefined {
  const bytes = readIfPresent(join(folder, name));
  if (!bytes) return undefined;
  let unreadable = 0;
  const text = decodeText(bytes);
  // A spreadsheet may have saved it again, with semicolons or tabs and a decimal comma.
  const [, delimiter = ',', space] = /([,;\t])( )?/.exec(text.trimStart()) ?? [];
  const [header = [], ...records] = parse(text, {
    delimiter,
    ltrim: space !== undefined && delimiter !== '\t',
    record_delimiter: ['\r\n', '\n'],
    skip_records_with_empty_values: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    skip_records_with_error: true,
    on_skip: () => void unreadable++,
  });
  const columns = header.map((column) => column.trim().toLowerCase());
  const places = ['model', 'variant', 'metric_type', 'metric', 'score'].map((column) => columns.indexOf(column));
  const reports = new Map<string, Report>();
  for (const record of records) {
    const [model = '', variant = '', type, metric = '', cell = ''] = places.map((at) => unguardCell(record[at] ?? ''));
    const isWhole = record.length === columns.length && !places.includes(-1);
    if (isWhole && (type !== 'dimension' || cell.trim() === '')) continue;
    const score = Number(cell.replace(',', '.'));
    if (isWhole && score >= 1 && score <= 5) {
      const id = groupId({ model, variant });
      const scores = { ...reports.get(id)?.dim_scores, [metric]: score };
      reports.set(id, { model, variant, dim_scores: scores, dim_rationales: {} });
    } else unreadable++;
  }
  return { bytes, columns, reports, unreadable };
}

/** The dimension scores by `groupId`: from `reports.jsonl` or, when that is absent or empty, from `scores.csv`. */
export function reportsOf(bundle: Bundle): Map<string, Report> {
  return new Map(bundle.reports.rows.size > 0 ? bundle.reports.rows : readScores(bundle.folder)?.reports);
}
