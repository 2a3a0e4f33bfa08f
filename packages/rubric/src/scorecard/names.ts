import type { Cell, Group } from '../bundle/rows.js';
import { collect } from '../statistics/summaries.js';

export function groupName({ model, variant }: Group): string {
  return `${model} / ${variant}`;
}

/** `E1`, or `E1 (2)` for its second repeat. */
export function answerName({ prompt_id, repeat }: Pick<Cell, 'prompt_id' | 'repeat'>): string {
  return repeat === 0 ? prompt_id : `${prompt_id} (${repeat + 1})`;
}

const MOST_LISTED = 20;

/** Lists the first names. */
export function firstNames(names: readonly string[]): string {
  return names.slice(0, MOST_LISTED).join(', ') + (names.length > MOST_LISTED ? ' …' : '');
}

/** Names the first cells, by group. */
export function cellNames(cells: readonly Cell[]): string {
  const groups = [...collect(cells.slice(0, MOST_LISTED), groupName)];
  const names = groups.map(([name, members]) => `${name}: ${members.map(answerName).join(', ')}`);
  return names.join('; ') + (cells.length > MOST_LISTED ? ' …' : '');
}

/** One line of at most `length` code points. */
export function excerpt(text: string, length: number): string {
  const points = [...text.replace(/\s+/g, ' ').trim()];
  return points.length > length ? `${points.slice(0, length - 1).join('')}…` : points.join('');
}

/** A dimension's or category's name, after its id where that is a code such as Q6 and not a word. */
export function itemName({ id, name }: { readonly id: string; readonly name: string }): string {
  return /^\p{Ll}[\p{Ll}_-]{2,}$/u.test(id) ? name : `${id} ${name}`;
}

export const count = (value: number, noun: string): string => `${value} ${noun}${value === 1 ? '' : 's'}`;
