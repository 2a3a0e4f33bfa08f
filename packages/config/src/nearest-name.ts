import { distance } from 'fastest-levenshtein';

/** A name without its letter case, spaces and punctuation. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_.\u200B\uFEFF\p{Pd}]/gu, '');
}

/** The one of `names` that `typed` is, or may be a misspelling of. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const [best] = names
    .map((name) => ({ name, gap: distance(plainName(typed), plainName(name)) }))
    .filter(({ name, gap }) => gap <= Math.max(2, name.length / 4) && gap < name.length - 1)
    .sort((a, b) => a.gap - b.gap);
  return best?.name;
}
