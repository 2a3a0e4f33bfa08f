import { type Row, readRows } from '@touchstone/config';
import type { Cell } from '../bundle/rows.js';
import { collect } from '../statistics/summaries.js';

const CELL_KEYS = ['model', 'variant', 'prompt_id', 'repeat'] as const;

/** What a reference says of one answer. Whatever it leaves blank is absent. */
export interface Reference {
  readonly row: Row;
  readonly key: Partial<Cell>;
  readonly score?: number;
  readonly redFlag?: boolean;
}

const YES = ['true', 'yes', 'y', '1', 'x', 'wahr', 'ja'];
const NO = ['false', 'no', 'n', '0', 'falsch', 'nein'];

function readText(row: Row, column: string): string | undefined {
  const value = row.values[column] ?? '';
  if (typeof value === 'object') throw row.mistake(`${column} must be a single value`);
  return value === '' ? undefined : String(value);
}

function readWhole(
  row: Row,
  column: string,
  [least, most]: readonly [number, number],
  wanted: string,
): number | undefined {
  const text = readText(row, column);
  if (text === undefined) return undefined;
  // Three zeros after the mark could be a thousands separator.
  const digits = /^\+?\d+(?:[.,]0{1,2}|(?:[.,]\d+)?e[+-]?\d+)?$/i.exec(text.normalize('NFKC'))?.[0];
  const value = Number(digits?.replace(',', '.'));
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw row.mistake(`${column} is "${text.slice(0, 40)}"; give ${wanted}`);
}

function readFlag(row: Row, column: string): boolean | undefined {
  const text = readText(row, column);
  if (text === undefined) return undefined;
  if (![...YES, ...NO].includes(text.toLowerCase()))
    throw row.mistake(`${column} is "${text.slice(0, 40)}"; give true or false`);
  return YES.includes(text.toLowerCase());
}

function readReference(row: Row): Reference {
  if (!('score' in row.values || 'red_flag' in row.values)) {
    throw row.mistake('this row has neither score nor red_flag; add a column of that name');
  }
  const key = {
    model: readText(row, 'model'),
    variant: readText(row, 'variant'),
    prompt_id: readText(row, 'prompt_id'),
    repeat: readWhole(row, 'repeat', [0, Number.MAX_SAFE_INTEGER], 'a whole number, counted from 0'),
  };
  // Another bundle's judgements.jsonl can serve as the reference, and it marks its failures so.
  if (readFlag(row, 'unscored')) return { row, key };
  const score = readWhole(row, 'score', [1, 5], 'a whole number from 1 to 5, or leave it blank');
  return { row, key, score, redFlag: readFlag(row, 'red_flag') };
}

/** Reads reference scores from JSON Lines or CSV. */
export function readReferences(path: string): Reference[] {
  return readRows(path, [...CELL_KEYS, 'score', 'red_flag', 'unscored']).map(readReference);
}

type Keys = readonly (keyof Cell)[];

const keyOf = (cell: Partial<Cell>, keys: Keys): string => JSON.stringify(keys.map((key) => cell[key]));
const looseKeyOf = (cell: Partial<Cell>, keys: Keys): string => keyOf(cell, keys).normalize('NFKC').toLowerCase();

/** Gives each reference the one answer that its keys name. Letter case counts only where it tells two apart. */
export function matchReferences<Answer extends Cell>(
  references: readonly Reference[],
  answers: readonly Answer[],
): { matched: Map<Answer, Reference>; unmatched: Reference[] } {
  const indexes = new Map<string, Map<string, Answer[]>>();
  const [matched, unmatched] = [new Map<Answer, Reference>(), [] as Reference[]];
  for (const reference of references) {
    const { key, row } = reference;
    const keys = CELL_KEYS.filter((name) => key[name] !== undefined);
    const index = indexes.get(keys.join()) ?? collect(answers, (answer) => looseKeyOf(answer, keys));
    indexes.set(keys.join(), index);
    const alike = index.get(looseKeyOf(key, keys)) ?? [];
    const exact = alike.filter((answer) => keyOf(answer, keys) === keyOf(key, keys));
    const [answer, ...others] = exact.length > 0 ? exact : alike;
    if (!answer) {
      unmatched.push(reference);
      continue;
    }
    if (others.length > 0) {
      const needed = CELL_KEYS.filter((name) => others.some((other) => other[name] !== answer[name]));
      throw row.mistake(`this row fits ${others.length + 1} answers; give its ${needed.join(' and ')}`);
    }
    const earlier = matched.get(answer);
    if (earlier) throw row.mistake(`this answer is already scored on line ${earlier.row.line}; keep one of the two`);
    matched.set(answer, reference);
  }
  return { matched, unmatched };
}
