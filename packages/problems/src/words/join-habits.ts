import { titleKey } from '../problem.js';
import type { Group } from '../rank-problems.js';
import { byId } from './grouper.js';
import type { Outline, Profiled } from './outline.js';

/** Findings that one store holds to be one habit. */
export interface Habit extends Partial<Omit<Group, 'findings'>> {
  /** Oldest first. */
  readonly findings: readonly Profiled[];
  /** The store that grouped them. Absent for a finding that none has. */
  readonly source?: string;
}

interface Joined extends Partial<Omit<Group, 'findings'>> {
  readonly findings: Outline[];
}

/** A habit's first findings stand for it, so that later ones do not move it. */
const SAMPLE = 8;

export const byAge = (a: Outline, b: Outline): number => a.time - b.time || byId(a, b);

/** The group that has at least half of a sample, the earliest of two. */
function homeOf(sample: readonly Outline[], places: ReadonlyMap<Outline, number>): number | undefined {
  const homes = sample.map((one) => places.get(one));
  return homes.find((home) => 2 * homes.filter((other) => other === home).length >= homes.length);
}

/**
 * Joins the habits of several stores without a model: those with one title, and those whose first findings share their
 * words. It never splits a habit, or joins two that one store keeps apart. A stored habit keeps its id and title.
 */
export async function joinHabits(
  habits: readonly Habit[],
  groupByWords: (findings: readonly Profiled[]) => Promise<Outline[][]>,
): Promise<Joined[]> {
  const sampleOf = ({ findings }: Habit): Profiled[] => findings.slice(0, SAMPLE);
  const alike = await groupByWords(habits.flatMap(sampleOf));
  const places = new Map(alike.flatMap((group, place) => group.map((one) => [one, place] as const)));
  const rank = ({ id, title, source }: Habit): number => (id ? 0 : title ? 1 : source === undefined ? 3 : 2);
  const ordered = habits.toSorted(
    (a, b) => rank(a) - rank(b) || byAge(a.findings[0] as Outline, b.findings[0] as Outline),
  );

  const all: (Joined & { readonly sources: Set<string | undefined>; groupedBy?: Group['groupedBy'] })[] = [];
  const bySign = new Map<string | number | undefined, (typeof all)[number]>();
  for (const habit of ordered) {
    const { source, findings } = habit;
    const signs = [titleKey(habit.title ?? '') || undefined, homeOf(sampleOf(habit), places)];
    const isOpen = (one?: (typeof all)[number]): boolean =>
      one !== undefined && !(source !== undefined && one.sources.has(source));
    let joined = signs.map((sign) => bySign.get(sign)).find(isOpen);
    if (!joined) {
      joined = { ...habit, findings: [], sources: new Set() };
      all.push(joined);
    } else if (joined.groupedBy !== 'user') joined.groupedBy = 'words';
    for (const finding of findings) joined.findings.push(finding);
    joined.sources.add(source);
    for (const sign of signs) if (sign !== undefined && !bySign.has(sign)) bySign.set(sign, joined);
  }
  return all.map(({ id, title, groupedBy, findings }) => ({ id, title, groupedBy, findings: findings.sort(byAge) }));
}
