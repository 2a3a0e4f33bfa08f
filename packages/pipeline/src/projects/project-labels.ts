import type { StoredProject } from '@touchstone/ledger';

/** Each project's name, or its folder where another of them has that name too. */
export function projectLabels(projects: readonly StoredProject[]): string[] {
  const counts = new Map<string, number>();
  for (const { name } of projects) counts.set(name, (counts.get(name) ?? 0) + 1);
  return projects.map(({ name, root }) => (counts.get(name) !== 1 && root) || name);
}
