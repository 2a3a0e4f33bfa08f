import type { Ledger } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';

/** How much of one person's work a backtest could see. An export holds no logs. */
export interface Reach {
  /** Null for the logs on this machine that no teammate's export speaks of. */
  readonly person: string | null;
  /** Sessions whose logs were replayed. */
  readonly seen: number;
  /** Imported sessions whose logs are not here. */
  readonly unseen: number;
}

/** Says whose these logs are, and whose are missing: the user first, then teammates by name. */
export async function reachOf(
  ledger: Ledger,
  redactor: Redactor,
  logs: readonly { readonly session: string }[],
  { projectIds, since }: { readonly projectIds?: readonly string[]; readonly since?: Date },
): Promise<Reach[]> {
  const own = new Set(logs.map(({ session }) => session));
  const people = new Map<string, { seen: number; unseen: number }>();
  for (const { id, person, projectId, lastActiveAt } of await ledger.logs.judgedSessions({ team: true })) {
    if (person === undefined) continue;
    const isSeen = own.delete(id);
    const isDue =
      (projectIds?.includes(projectId) ?? true) && !(since && Date.parse(lastActiveAt ?? '') < since.getTime());
    const { seen = 0, unseen = 0 } = people.get(person) ?? {};
    if (isSeen || isDue) people.set(person, { seen: seen + Number(isSeen), unseen: unseen + Number(!isSeen) });
  }
  const theirs = Array.from(people, ([person, counts]) => ({ person: redactor.redact(person), ...counts }));
  return [{ person: null, seen: own.size, unseen: 0 }, ...theirs.sort((a, b) => a.person.localeCompare(b.person))];
}
