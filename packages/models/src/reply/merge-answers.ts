import { isDeepStrictEqual } from 'node:util';

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** What an item is about: its session or record, or else its first field. */
function subjectOf(item: unknown): string {
  return JSON.stringify(isObject(item) ? (item.session ?? item.record ?? Object.values(item)[0]) : item);
}

function mergeLists(lists: readonly unknown[][]): unknown[] | undefined {
  // An empty list after a single other one may be a clean session, or may withdraw a draft.
  if (lists.length === 2 && lists[1]?.length === 0) return undefined;
  const bySubject = new Map<string, unknown[]>();
  for (const list of lists) {
    const own = new Map<string, unknown[]>();
    for (const item of list) {
      const subject = subjectOf(item);
      if (!own.get(subject)?.push(item)) own.set(subject, [item]);
    }
    for (const [subject, items] of own) {
      const repeated = new Set(items.map((item) => JSON.stringify(item)));
      if (bySubject.get(subject)?.some((earlier) => !repeated.has(JSON.stringify(earlier)))) return undefined;
      bySubject.set(subject, items);
    }
  }
  return [...bySubject.values()].flat();
}

/**
 * Joins the blocks of one reply where they repeat each other or speak of different things, such as one block for each
 * session or dimension. Undefined if two disagree: nothing tells a draft from a correction or an afterthought.
 */
export function mergeAnswers(blocks: readonly unknown[]): unknown {
  if (blocks.every((block) => isDeepStrictEqual(block, blocks[0]))) return blocks[0];
  if (blocks.every(Array.isArray)) return mergeLists(blocks);
  if (!blocks.every(isObject)) return undefined;
  const fields = new Map<string, unknown[]>();
  for (const [key, value] of blocks.flatMap(Object.entries)) {
    if (!fields.get(key)?.push(value)) fields.set(key, [value]);
  }
  const merged = [...fields].map(([key, values]) => [key, mergeAnswers(values)] as const);
  return merged.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(merged);
}
