import { sql } from 'kysely';
import type { StoredProject } from '../logs/logs.js';
import type { Database } from '../store/schema.js';
import { nextRevision } from '../store/state.js';
import type { Store } from '../store/store.js';
import { UserFixes } from './user-fixes.js';

/** A fix that was written into a project. */
export interface StoredFix {
  readonly problemId: string;
  readonly project: StoredProject;
  /** The id of the folder that it was written into, where that is not the project's own. */
  readonly folderId?: string;
  readonly findingIds: readonly string[];
  readonly kind: 'guard' | 'check' | 'rule';
  /** Empty, like the summary, once a session that it came from has been forgotten. */
  readonly title: string;
  readonly summary: string;
  /** An ISO time. */
  readonly appliedAt: string;
  /** What undoing it takes. It holds hashes, offsets and any passage that the fix replaced, and no words of a session. */
  readonly receipt: unknown;
}

/** Deletes a project's fixes. Those that a session led to lose their words, and can still be undone. */
export async function forgetFixes(db: Database, column: 'session' | 'project_id', id: string): Promise<void> {
  if (column === 'project_id') {
    await db.deleteFrom('fixes').where('project_id', '=', id).execute();
    return;
  }
  const rows = await db.selectFrom('fixes').select(['id', 'sessions_json']).execute();
  const ids = rows.flatMap((row) => (JSON.parse(row.sessions_json).includes(id) ? row.id : []));
  await db.updateTable('fixes').set({ title: '', summary: '', sessions_json: '[]' }).where('id', 'in', ids).execute();
}

/** Records the fixes that have been applied, one for each problem and clone. */
export class Fixes {
  /** Those in the person's own files. */
  readonly user: UserFixes;
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
    this.user = new UserFixes(store);
  }

  /** Newest first. */
  async list(): Promise<StoredFix[]> {
    const rows = await this.#store.read((db) =>
      db
        .selectFrom('fixes')
        .innerJoin('projects', 'projects.id', 'project_id')
        .selectAll('fixes')
        .select(['name', 'root'])
        .orderBy('applied_at', 'desc')
        .execute(),
    );
    return rows.map((row) => ({
      problemId: row.problem_id,
      project: { id: row.project_id, name: row.name, root: row.root },
      folderId: row.own_project_id === row.project_id ? undefined : row.own_project_id,
      findingIds: JSON.parse(row.findings_json),
      kind: row.kind,
      title: row.title,
      summary: row.summary,
      appliedAt: row.applied_at,
      receipt: JSON.parse(row.receipt_json),
    }));
  }

  /** Records a fix, in the place of an earlier one for its problem and clone. */
  record(fix: StoredFix): Promise<void> {
    return this.#store.write(async (db) => {
      const sources = await db
        .selectFrom('findings')
        .select('session')
        .where('id', 'in', sql<string>`(SELECT value FROM json_each(${JSON.stringify(fix.findingIds)}))`)
        .execute();
      await db
        .replaceInto('fixes')
        .values({
          problem_id: fix.problemId,
          project_id: fix.project.id,
          own_project_id: fix.folderId ?? fix.project.id,
          kind: fix.kind,
          title: fix.title,
          summary: fix.summary,
          applied_at: fix.appliedAt,
          findings_json: JSON.stringify(fix.findingIds),
          sessions_json: JSON.stringify(sources.map(({ session }) => session)),
          receipt_json: JSON.stringify(fix.receipt),
        })
        .execute();
      await nextRevision(db);
    });
  }

  remove({
    problemId,
    project,
    folderId = project.id,
  }: Pick<StoredFix, 'problemId' | 'project' | 'folderId'>): Promise<void> {
    return this.#store.write(async (db) => {
      await db.deleteFrom('fixes').where('problem_id', '=', problemId).where('own_project_id', '=', folderId).execute();
      await nextRevision(db);
    });
  }
}
