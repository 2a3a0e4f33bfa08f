import { join } from 'node:path';
import { findHeader, plainName } from '@touchstone/config';
import { decodeText } from '@touchstone/host';
import { parse } from 'csv-parse/sync';
import { FILES, readIfPresent } from '../bundle/files.js';
import type { Bundle } from '../bundle/open-bundle.js';
import { groupId, type Report } from '../bundle/rows.js';
import { Speller } from '../bundle/speller.js';

export interface ScoresFile {
  readonly bytes: Buffer;
  /** As `plainName` gives them. */
  readonly columns: readonly string[];
  /** The columns without which no row can be read. */
  readonly absent: readonly string[];
  readonly reports: Map<string, Report>;
  /** How many rows could not be read. */
  readonly unreadable: number;
}

const NEEDED = ['model', 'variant', 'metric_type', 'metric', 'score'];

/** Reads a `scores.csv` of any generation, if there is one. */
export function readScores({ folder, pack, manifest, responses }: Bundle): ScoresFile | undefined {
  const bytes = readIfPresent(join(folder, FILES.scores));
  if (!bytes) return undefined;
  let unreadable = 0;
  const lines = decodeText(bytes).split(/(?<=\n|\r(?!\n))/);
  // A spreadsheet may have saved it again, with a title, semicolons or tabs, and a decimal comma.
  const { at = 0, delimiter = ',' } = findHeader(lines, NEEDED) ?? {};
  const [header = [], ...records] = parse(lines.slice(at).join(''), {
    delimiter,
    ltrim: delimiter !== '\t' && lines[at]?.includes(`${delimiter} `),
    record_delimiter: ['\r\n', '\n', '\r'],
    skip_records_with_empty_values: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    skip_records_with_error: true,
    on_skip: () => void unreadable++,
  });
  const columns = header.map(plainName);
  const places = NEEDED.map((column) => columns.indexOf(plainName(column)));
  const absent = NEEDED.filter((_, index) => places[index] === -1);
  const speller = new Speller(pack.pack, manifest, responses.rows.values());
  const reports = new Map<string, Report>();
  for (const record of records) {
    const [model = '', variant = '', type = '', metric = '', cell = ''] = places.map((place) =>
      speller.name(unguardCell(record[place] ?? '')),
    );
    const isWhole = record.length === columns.length && absent.length === 0;
    if (isWhole && (plainName(type) !== 'dimension' || cell.trim() === '')) continue;
    const score = Number(cell.replace(',', '.'));
    if (isWhole && metric !== '' && score >= 1 && score <= 5) {
      const id = groupId({ model, variant });
      const scores = { ...reports.get(id)?.dim_scores, [metric]: score };
      reports.set(id, { model, variant, dim_scores: scores, dim_rationales: {} });
    } else unreadable++;
  }
  return { bytes, columns, absent, reports, unreadable };
}

/** The dimension scores by `groupId`: from `reports.jsonl` or, when that is absent or empty, from `scores.csv`. */
export function reportsOf(bundle: Bundle): Map<string, Report> {
  return new Map(bundle.reports.rows.size > 0 ? bundle.reports.rows : readScores(bundle)?.reports);
}

// The apostrophes are part of the pattern so that an id which itself begins with `'=` comes back whole.
const FORMULA = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;

/** Puts an apostrophe ahead of what a spreadsheet would take for a formula. */
export function guardCell(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

function unguardCell(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
