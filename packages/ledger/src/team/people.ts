import { sql } from 'kysely';
import type { Database } from '../store/schema.js';

/** Someone whose exports have been imported, with what counts of them. */
export interface Teammate {
  readonly person: string;
  /** The ids of their stores, as a rule one for each machine. */
  readonly sources: readonly string[];
  /** Of their latest export, as an ISO time. */
  readonly exportedAt: string;
  readonly sessions: number;
  readonly findings: number;
  /** Sessions that they had yet to judge. */
  readonly unread: number;
}

/** By source. Names that differ only in letter case are one person's. */
async function readPeople(db: Database): Promise<Map<string, string>> {
  const rows = await db.selectFrom('team_sources').select(['id', 'person']).orderBy('person', 'desc').execute();
  const spellings = new Map(rows.map(({ person }) => [person.toLowerCase(), person]));
  return new Map(rows.map(({ id, person }) => [id, spellings.get(person.toLowerCase()) ?? person]));
}

export async function peopleByPart(db: Database): Promise<Map<number, string | undefined>> {
  const people = await readPeople(db);
  const parts = await db.selectFrom('team_parts').select(['id', 'source']).execute();
  return new Map(parts.map(({ id, source }) => [id, people.get(source)]));
}

/** By name, and in some projects or in all. */
export async function readTeammates(db: Database, projectIds?: readonly string[]): Promise<Teammate[]> {
  const people = await readPeople(db);
  const rows = await db
    .selectFrom('team_sources')
    .leftJoin('team_parts', 'source', 'team_sources.id')
    .select(['team_sources.id', 'project_id', 'unread'])
    .select(sql<string>`coalesce(team_parts.stamp, team_sources.stamp)`.as('stamp'))
    .select(sql<number>`(SELECT count(counts_as) FROM team_sessions WHERE part = team_parts.id)`.as('sessions'))
    .select(sql<number>`(SELECT count(*) FROM findings WHERE part = team_parts.id)`.as('findings'))
    .orderBy('stamp')
    .execute();
  const teammates = new Map<string, Teammate>();
  for (const row of rows.filter(({ project_id: id }) => projectIds?.includes(id ?? '') ?? true)) {
    const person = people.get(row.id) ?? '';
    const { sources = [], sessions = 0, findings = 0, unread = 0 } = teammates.get(person) ?? {};
    teammates.set(person, {
      person,
      sources: [...new Set([...sources, row.id])].sort(),
      exportedAt: row.stamp.split(' ')[0] ?? '',
      sessions: sessions + row.sessions,
      findings: findings + row.findings,
      unread: unread + (row.unread ?? 0),
    });
  }
  return [...teammates.values()].sort((a, b) => a.person.localeCompare(b.person));
}
