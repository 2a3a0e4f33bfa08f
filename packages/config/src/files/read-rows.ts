import { parse as parseJson } from '@humanwhocodes/momoa';
import { InputError, orUndefined } from '@touchstone/host';
import { parse } from 'csv-parse/sync';
import { nearestName, plainName } from '../suggest-name.js';
import { readTextFile } from './read-text-file.js';

const DELIMITERS = [',', ';', '\t'];
/** How far down a header is looked for, below a title or notes. */
const HEADER_LINES = 50;

/** The line and delimiter that name the most columns, since a title above the header may name one too. */
export function findHeader(
  lines: readonly string[],
  columns: readonly string[],
): { at: number; delimiter: string } | undefined {
  const candidates = lines.slice(0, HEADER_LINES).flatMap((line, at) =>
    DELIMITERS.map((delimiter) => {
      const named = new Set(line.split(delimiter).map((cell) => nearestName(cell.replaceAll('"', ''), columns)));
      named.delete(undefined);
      return { at, delimiter, named: named.size };
    }),
  );
  return candidates.filter(({ named }) => named > 0).sort((a, b) => b.named - a.named)[0];
}

/** A row of a table, with those of its values that are in known columns. Text is trimmed. */
export interface Row {
  readonly line: number;
  readonly values: Readonly<Record<string, unknown>>;
  /** An error that names the file and this line. */
  mistake(message: string): InputError;
}

type Mistake = (line: number, message: string) => InputError;
type Columns = { readonly columns: readonly string[]; readonly optional: readonly string[] };
type Entries = { readonly line: number; readonly entries: readonly (readonly [column: string, value: unknown])[] };

const LIMIT = 8 * 1024 * 1024;
const FENCE = /^```\w*\s*$/;
const COMMENT = /^\s*(?:#|\/\/)/;

/** The known column of each name, if any. A name is taken as misspelt only if the column that it is near is absent. */
function matchColumns(
  names: readonly string[],
  { columns, optional }: Columns,
  fail: (text: string) => InputError,
): (string | undefined)[] {
  const matched = names.map((name) =>
    [...columns, ...optional].find((column) => plainName(column) === plainName(name)),
  );
  const absent = columns.filter((column) => !matched.includes(column));
  names.forEach((name, index) => {
    const column = matched[index];
    if (column && matched.indexOf(column) < index) throw fail(`${column} is there twice; keep one`);
    const meant = column ? undefined : nearestName(name, absent);
    if (meant) throw fail(`there is no column "${name}"; did you mean ${meant}?`);
  });
  return matched;
}

const known = (matched: readonly (string | undefined)[], values: readonly unknown[]): Entries['entries'] =>
  matched.flatMap((column, index) => (column ? [[column, values[index]] as const] : []));

/** The text of each row: the items of one JSON list, or else the lines. */
function jsonTexts(lines: readonly string[], mistake: Mistake): { line: number; text: string }[] {
  const whole = lines.join('\n');
  if (!whole.trimStart().startsWith('[')) return lines.map((text, index) => ({ line: index + 1, text }));
  try {
    const { body } = parseJson(whole, { allowTrailingCommas: true });
    return (body.type === 'Array' ? body.elements : []).map(({ loc: { start, end } }) => ({
      line: start.line,
      text: whole.slice(start.offset, end.offset),
    }));
  } catch (error) {
    const { line = 1 } = error as { readonly line?: number };
    throw mistake(line, 'this is not valid JSON; give one list of objects, or one object on each line');
  }
}

function jsonRows(lines: readonly string[], wanted: Columns, mistake: Mistake): Entries[] {
  return jsonTexts(lines, mistake).flatMap(({ line, text }) => {
    if (text.trim() === '') return [];
    const row: unknown = orUndefined(() => JSON.parse(text.trim()));
    if (typeof row !== 'object' || row === null || Array.isArray(row)) {
      throw mistake(line, 'this is not a whole JSON object; JSON Lines has one on each line');
    }
    const matched = matchColumns(Object.keys(row), wanted, (message) => mistake(line, message));
    return [{ line, entries: known(matched, Object.values(row)) }];
  });
}

function csvRows(lines: readonly string[], wanted: Columns, mistake: Mistake): Entries[] {
  const { columns } = wanted;
  const found = findHeader(lines, columns);
  if (!found) throw mistake(1, `there is no header; name the columns, from ${columns.join(', ')}`);
  const { at, delimiter } = found;
  const records: { line: number; cells: string[] }[] = [];
  const table = lines.slice(at).map((line) => line.trimEnd());
  let next = at + 1;
  try {
    parse(table.join('\n'), {
      ...{ delimiter, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' },
      on_record: (cells: string[], context) => {
        if (cells.some((cell) => cell.trim() !== '')) records.push({ line: next, cells });
        next = at + context.lines + 1;
        return null;
      },
    });
  } catch {
    throw mistake(next, 'a quote is opened and never closed; close it');
  }
  const [header, ...rows] = records;
  const matched = matchColumns(header?.cells ?? [], wanted, (message) => mistake(at + 1, message));
  return rows.map(({ line, cells }) => {
    if (cells.slice(matched.length).some((cell) => cell.trim() !== '')) {
      throw mistake(line, 'this row has more cells than the header; put quotes round a cell that holds a separator');
    }
    const values = matched.map((_, index) => cells[index] ?? '');
    return { line, entries: known(matched, values) };
  });
}

/**
 * Reads JSON Lines, a JSON list, or CSV as a spreadsheet saves it. Columns other than `columns` and `optional` are
 * ignored, and no name is taken for a misspelling of an optional one.
 */
export function readRows(path: string, columns: readonly string[], optional: readonly string[] = []): Row[] {
  const text = readTextFile(path, { limit: LIMIT });
  const mistake: Mistake = (line, message) =>
    new InputError(`${path}, line ${line}: ${message}${message.endsWith('?') ? '' : '.'}`);
  const lines = text.split('\n').map((line) => (FENCE.test(line) ? '' : line));
  const uncommented = lines.map((line) => (COMMENT.test(line) ? '' : line));
  const isJson = /^\s*(?:[{[]|$)/.test(uncommented.find((line) => line.trim() !== '') ?? '');
  const wanted = { columns, optional };
  const rows = isJson ? jsonRows(uncommented, wanted, mistake) : csvRows(lines, wanted, mistake);
  if (rows.length === 0) throw new InputError(`${path} has no rows; check that it is the right file.`);
  return rows.map(({ line, entries }) => ({
    line,
    values: Object.fromEntries(entries.map(([key, value]) => [key, typeof value === 'string' ? value.trim() : value])),
    mistake: (message) => mistake(line, message),
  }));
}
