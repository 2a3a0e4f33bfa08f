import { type Group, groupId } from '../bundle/rows.js';
import { collect } from '../statistics/summaries.js';

const MOST_CROSSED = 28;

const KEYS: readonly ((group: Group) => string)[] = [groupId, ({ variant }) => variant, ({ model }) => model];

/**
 * Pairs the groups of two bundles: by model and variant, then by variant or by model where that leaves no choice, and
 * what remains each with each, up to a bound. `omitted` counts the pairs beyond it.
 */
export function matchGroups<Side extends Group>(
  first: readonly Side[],
  second: readonly Side[],
): { pairs: [Side, Side][]; omitted: number } {
  const [left, right] = [new Set(first), new Set(second)];
  const pairs: [Side, Side][] = [];
  for (const keyOf of KEYS) {
    const others = collect(right, keyOf);
    for (const [key, [a, rivalA]] of collect(left, keyOf)) {
      const [b, rivalB] = others.get(key) ?? [];
      if (!a || !b || rivalA || rivalB) continue;
      pairs.push([a, b]);
      left.delete(a);
      right.delete(b);
    }
  }
  const crossed = [...left].flatMap((a) => [...right].map((b): [Side, Side] => [a, b]));
  return { pairs: [...pairs, ...crossed.slice(0, MOST_CROSSED)], omitted: Math.max(0, crossed.length - MOST_CROSSED) };
}
