import type { Database, Schema } from '../store/schema.js';
import { nextRevision } from '../store/state.js';
import type { Store } from '../store/store.js';

type Kind = Schema['drafts']['kind'];

/** A draft may quote any session of its project, judged or not, so forgetting one that is unknown deletes them all. */
export async function forgetDrafts(db: Database, column: 'session' | 'project_id', id: string): Promise<void> {
  const logs = await db.selectFrom('logs').select('project_id').where(column, '=', id).limit(1).execute();
  const projectId = column === 'project_id' ? id : logs[0]?.project_id;
  const all = db.deleteFrom('drafts');
  await (projectId ? all.where('project_id', '=', projectId) : all).execute();
}

/** What a model wrote from one project's text and code then tested: proposals, and audits of instruction files. */
export class Drafts {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** By key. They are masked by the rules of the day on which they were stored. */
  async list<Draft>(projectId: string, kind: Kind): Promise<Map<string, Draft>> {
    const rows = await this.#store.read((db) =>
      db.selectFrom('drafts').selectAll().where('project_id', '=', projectId).where('kind', '=', kind).execute(),
    );
    return new Map(rows.map(({ key, json }) => [key, JSON.parse(json)]));
  }

  /** The projects that have a draft of this kind. */
  async projectIds(kind: Kind): Promise<string[]> {
    const rows = await this.#store.read((db) =>
      db.selectFrom('drafts').select('project_id').distinct().where('kind', '=', kind).execute(),
    );
    return rows.map((row) => row.project_id);
  }

  /** Stores a draft in the place of any with its key. */
  put(projectId: string, kind: Kind, key: string, draft: unknown): Promise<void> {
    return this.#store.write(async (db) => {
      await db
        .replaceInto('drafts')
        .values({ project_id: projectId, kind, key, json: JSON.stringify(draft) })
        .execute();
      await nextRevision(db);
    });
  }
}
