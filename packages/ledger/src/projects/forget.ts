import { sql } from 'kysely';
import { forgetDrafts } from '../findings/drafts.js';
import { forgetFixes } from '../findings/fixes.js';
import { forgetTitles } from '../findings/problems.js';
import { forgetUserFixes } from '../findings/user-fixes.js';
import type { Forgotten } from '../logs/settled-logs.js';
import type { Database } from '../store/schema.js';
import { nextRevision } from '../store/state.js';
import { inGroups } from '../store/store.js';
import { forgetImportedProject, settle } from '../team/settle.js';
import { deleteEmptyProjects, withLinked } from './projects.js';

export interface ForgetTarget {
  readonly kind: 'session' | 'project';
  readonly id: string;
  /** Reads the keys of its events from its logs, since the store knows only those that were judged. */
  readonly readKeys?: () => Promise<readonly string[]>;
}

/** How much a `forget` deleted. */
export interface Removed {
  readonly logs: number;
  readonly findings: number;
  /** Those of `ask`: one for each question and session. */
  readonly answers: number;
}

/** Stands for a path's hash in the one row that owns the events which were forgotten before they were judged. */
const UNJUDGED = 'forgotten';

export async function readForgotten(db: Database): Promise<Forgotten> {
  const rows = await db.selectFrom('forgotten').selectAll().execute();
  const idsOf = (kind: ForgetTarget['kind']): Set<string> =>
    new Set(rows.flatMap((row) => (row.kind === kind ? row.id : [])));
  return { sessions: idsOf('session'), projects: idsOf('project') };
}

export async function isForgotten(db: Database, session: string, projectId: string): Promise<boolean> {
  const row = await db
    .selectFrom('forgotten')
    .select('id')
    .where(({ and, or }) => or([and({ kind: 'session', id: session }), and({ kind: 'project', id: projectId })]))
    .executeTakeFirst();
  return row !== undefined;
}

/** Marks events as forgotten. One that another session has judged stays that session's. */
export async function forgetEvents(db: Database, keys: readonly string[]): Promise<void> {
  if (keys.length === 0) return;
  const { id } = await db
    .insertInto('logs')
    .values({ path_hash: UNJUDGED, path: '', size: 0 })
    .onConflict((conflict) => conflict.column('path_hash').doUpdateSet({ size: 0 }))
    .returning('id')
    .executeTakeFirstOrThrow();
  for (const group of inGroups(keys)) {
    await db
      .insertInto('events')
      .orIgnore()
      .values(group.map((key) => ({ key, log_id: id, reading: 0 })))
      .execute();
  }
}

/**
 * Deletes every word of a session or project. Hashes of its events stay, so that a fork which copied them does not
 * bring them back, and so does the spend, which holds no text.
 */
export async function forget(db: Database, { kind, id }: ForgetTarget, eventKeys: readonly string[]): Promise<Removed> {
  const column = kind === 'session' ? 'session' : 'project_id';
  const logs = db.selectFrom('logs').select('id').where(column, '=', id);
  const answers = await db
    .deleteFrom('answers')
    .where(column, 'in', kind === 'project' ? await withLinked(db, [id]) : [id])
    .returning(['question', 'session', 'keys_json'])
    .execute();
  await forgetEvents(db, [...eventKeys, ...answers.flatMap(({ keys_json }) => JSON.parse(keys_json))]);
  const unjudged = db.selectFrom('logs').select('id').where('path_hash', '=', UNJUDGED);
  // A fork keeps copies of the prompts that it inherited, and its bookmark may hold the last steps.
  const keys = db
    .selectFrom('events')
    .select('key')
    .where((row) => row('log_id', 'in', logs).or('log_id', 'in', unjudged));
  const forks = db.selectFrom('sources').select('log_id').where('key', 'in', keys);
  await db.deleteFrom('bookmarks').where('log_id', 'in', forks).execute();
  if (kind === 'session') await db.deleteFrom('deferred').where('left_to', '=', id).execute();
  await db.deleteFrom('sources').where('key', 'in', keys).where('kind', '<>', 'instruction').execute();
  for (const table of ['sources', 'bookmarks', 'masks', 'deferred'] as const)
    await db.deleteFrom(table).where('log_id', 'in', logs).execute();
  await db.deleteFrom('texts').where('hash', 'not in', db.selectFrom('sources').select('text_hash')).execute();

  await forgetDrafts(db, column, id);
  await forgetTitles(db, sql<boolean>`(${sql.ref(column)} = ${id})`);
  await forgetFixes(db, column, id);
  await forgetUserFixes(db, column, id);
  const findings = await db.deleteFrom('findings').where(column, '=', id).executeTakeFirst();
  const blank = { path: '', session: null, project_id: null, started_at: null, last_active_at: null, failure: null };
  const blanked = await db
    .updateTable('logs')
    .set({ ...blank, own_project_id: null, turns: 0, failures: 0 })
    .where(column, '=', id)
    .executeTakeFirst();
  if (kind === 'project') await forgetImportedProject(db, id);
  const ids = kind === 'project' ? await withLinked(db, [id]) : [id];
  const nameless = await withLinked(db, [...(await deleteEmptyProjects(db)), ...ids]);
  await db.updateTable('project_facts').set({ shown: null }).where('project', 'in', nameless).execute();
  await db
    .replaceInto('forgotten')
    .values(ids.map((one) => ({ kind, id: one })))
    .execute();
  await settle(db);
  await nextRevision(db);
  return {
    logs: Number(blanked.numUpdatedRows),
    findings: Number(findings.numDeletedRows),
    answers: new Set(answers.map(({ question, session }) => `${session} ${question}`)).size,
  };
}
