import type { Cell } from '../bundle/rows.js';
import { CELL_KEYS, type Reference } from './read-references.js';

type Keys = readonly (keyof Cell)[];

const keyOf = (cell: Partial<Cell>, keys: Keys): string => JSON.stringify(keys.map((key) => cell[key]));
const looseKeyOf = (cell: Partial<Cell>, keys: Keys): string => keyOf(cell, keys).normalize('NFKC').toLowerCase();

function indexBy<Answer extends Cell>(answers: readonly Answer[], keys: Keys): Map<string, Answer[]> {
  const index = new Map<string, Answer[]>();
  for (const answer of answers) {
    const id = looseKeyOf(answer, keys);
    const alike = index.get(id) ?? [];
    index.set(id, alike);
    alike.push(answer);
  }
  return index;
}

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
    const index = indexes.get(keys.join()) ?? indexBy(answers, keys);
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
