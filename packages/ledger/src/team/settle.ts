import { hash } from 'node:crypto';
import { sql } from 'kysely';
import { forgetTitles } from '../findings/problems.js';
import type { Database, Schema } from '../store/schema.js';
import { inGroups } from '../store/store.js';
import { type ImportedText, readTexts, writeTexts } from './texts.js';

// Exports are kept as they came. What counts of them is worked out here from those rows alone, so it cannot depend on
// the order in which they came.

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Two people may each have a log called `chat-1`, so an id that is no UUID counts only with the time of its start. */
function identityOf(session: string, startedAt: string | null): string {
  const start = String(Date.parse(startedAt ?? ''));
  return UUID.test(session) ? session : `${session}-${hash('sha256', start, 'hex').slice(0, 6)}`;
}

/** Gives each session to one reader: this store, else whoever read furthest, else the first by name, and their latest. */
async function settleSessions(db: Database): Promise<void> {
  const own = await db
    .selectFrom('logs')
    .select([sql<string>`session`.as('session')])
    .select(sql<string | null>`min(coalesce(started_at, last_active_at))`.as('started_at'))
    .where('session', 'is not', null)
    .where('turns', '>', 0)
    .groupBy('session')
    .execute();
  const theirs = await db
    .selectFrom('team_sessions')
    .innerJoin('team_parts', 'team_parts.id', 'part')
    .innerJoin('team_sources', 'team_sources.id', 'source')
    .select(['part', 'session', 'started_at', 'counts_as'])
    .orderBy('turns', 'desc')
    .orderBy(sql`lower(person)`)
    .orderBy('team_parts.stamp', 'desc')
    .orderBy('project')
    .execute();
  const forgotten = await db.selectFrom('forgotten').select('id').where('kind', '=', 'session').execute();
  const gone = new Set(forgotten.map(({ id }) => id));
  const identities = new Map<string, Set<string>>();
  for (const { session, started_at } of [...own, ...theirs])
    identities.set(session, (identities.get(session) ?? new Set<string>()).add(identityOf(session, started_at)));
  const taken = new Set(own.map(({ session, started_at }) => identityOf(session, started_at)));

  for (const { part, session, started_at, counts_as: before } of theirs) {
    const identity = identityOf(session, started_at);
    const countsAs = taken.has(identity) ? null : identities.get(session)?.size === 1 ? session : identity;
    taken.add(identity);
    if (gone.has(session) || gone.has(identity)) {
      await forgetHabitTitles(db, [part], session);
      await db.deleteFrom('team_sessions').where('part', '=', part).where('session', '=', session).execute();
      const kept = (await readTexts(db, part)).filter((line) => JSON.parse(line).finding.session !== session);
      await writeTexts(db, part, kept);
    } else if (countsAs !== before) {
      await sql`UPDATE team_sessions SET counts_as = ${countsAs} WHERE part = ${part} AND session = ${session}`.execute(
        db,
      );
    }
  }
}

/** A teammate's title may hold words of any finding that it was written for. Call this before those are deleted. */
async function forgetHabitTitles(db: Database, parts: readonly number[], session?: string): Promise<void> {
  const all = db.selectFrom('team_findings').select('habit').where('part', 'in', parts);
  const habits = session === undefined ? all : all.where('session', '=', session);
  await db.updateTable('team_findings').set({ habit_title: null }).where('habit', 'in', habits).execute();
}

const COUNTED = sql`FROM team_findings AS theirs JOIN team_sessions USING (part, session) WHERE counts_as IS NOT NULL`;

interface Due extends Pick<Schema['team_findings'], 'id' | 'part' | 'mark'> {
  readonly session: string;
  readonly project_id: string;
  readonly own_project_id: string;
}

/** An id belongs to one session, whatever a file claims: to this store's own, or else to the first. */
async function copyChanged(db: Database): Promise<void> {
  const { rows } = await sql<Due>`
    SELECT theirs.id, theirs.part, counts_as AS session, team_parts.project_id, team_parts.own_project_id,
      coalesce(own_mark, theirs.mark) AS mark
    FROM (SELECT theirs.rowid AS row, min(counts_as) AS counts_as ${COUNTED} GROUP BY theirs.id)
    JOIN team_findings AS theirs ON theirs.rowid = row
    JOIN team_parts ON team_parts.id = theirs.part
    LEFT JOIN findings ON findings.id = theirs.id
    WHERE theirs.id NOT IN (SELECT alias FROM finding_aliases) AND (findings.id IS NULL OR findings.part IS NOT NULL AND (
      is_new OR (findings.part, findings.session, findings.own_project_id) IS NOT (theirs.part, counts_as, team_parts.own_project_id)
    ))`.execute(db);
  const copied = ['session', 'project_id', 'own_project_id', 'dimension', 'at', 'found_at', 'mark', 'json', 'part'];
  const update = Object.fromEntries(copied.map((name) => [name, sql.ref(`excluded.${name}`)]));
  for (const part of new Set(rows.map((row) => row.part))) {
    const due = new Map(rows.flatMap((row) => (row.part === part ? [[row.id, row]] : [])));
    for (const group of inGroups(await readTexts(db, part), 100)) {
      const values = group.flatMap((line) => {
        const { finding, foundAt }: ImportedText = JSON.parse(line);
        const row = due.get(finding.id);
        if (!row) return [];
        const json = JSON.stringify({ ...finding, session: row.session });
        return {
          dimension: finding.dimension,
          at: finding.at,
          reading: 0,
          found_at: foundAt,
          json,
          context_json: '[]',
          ...row,
        };
      });
      if (values.length === 0) continue;
      await db
        .insertInto('findings')
        .values(values)
        .onConflict((conflict) => conflict.column('id').doUpdateSet(update))
        .execute();
    }
  }
  await db.updateTable('team_findings').set({ is_new: 0 }).where('is_new', '=', 1).execute();
}

/** Makes the imported rows of `findings` those of the sessions that count. A row that stays keeps its placement. */
export async function settle(db: Database): Promise<void> {
  await settleSessions(db);
  const isGone = sql<boolean>`(part IS NOT NULL AND findings.id NOT IN (SELECT theirs.id ${COUNTED}))`;
  await forgetTitles(db, isGone);
  await sql`DELETE FROM drafts WHERE EXISTS (
    SELECT 1 FROM json_each(drafts.json, '$.findingIds') AS cited JOIN findings ON findings.id = cited.value WHERE ${isGone}
  )`.execute(db);
  await db.deleteFrom('findings').where(isGone).execute();
  await copyChanged(db);
}

/** Once this store has judged a session, a teammate's reading of it no longer counts. */
export async function yieldSession(db: Database, session: string): Promise<void> {
  const theirs = await db.selectFrom('team_sessions').select('part').where('counts_as', '=', session).execute();
  if (theirs.length > 0) await settle(db);
}

/** Deletes what exports held of a project. */
export async function forgetImportedProject(db: Database, projectId: string): Promise<void> {
  const rows = await db.selectFrom('team_parts').select('id').where('project_id', '=', projectId).execute();
  const parts = rows.map(({ id }) => id);
  await forgetHabitTitles(db, parts);
  await db.deleteFrom('team_parts').where('id', 'in', parts).execute();
}
