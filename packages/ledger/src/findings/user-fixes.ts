import type { Database } from '../store/schema.js';
import { nextRevision, readState, type StoredUserFix, writeState } from '../store/state.js';
import type { Store } from '../store/store.js';

/** Those that a session or project led to lose their words, and can still be undone. */
export async function forgetUserFixes(db: Database, column: 'session' | 'project_id', id: string): Promise<void> {
  const fixes = await readState(db, 'userFixes');
  if (fixes.length === 0) return;
  const rows = await db.selectFrom('findings').select('id').where(column, '=', id).execute();
  const gone = new Set(rows.map((row) => row.id));
  const left = fixes.map((fix) => (fix.findingIds.some((one) => gone.has(one)) ? { ...fix, summary: '' } : fix));
  await writeState(db, 'userFixes', left);
}

/** Records the fixes in the person's own files, one for each problem. */
export class UserFixes {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Newest first. */
  list(): Promise<readonly StoredUserFix[]> {
    return this.#store.read((db) => readState(db, 'userFixes'));
  }

  /** Undefined removes the problem's fix. */
  set(problemId: string, fix: Omit<StoredUserFix, 'problemId'> | undefined): Promise<void> {
    return this.#store.write(async (db) => {
      const others = (await readState(db, 'userFixes')).filter((one) => one.problemId !== problemId);
      await writeState(db, 'userFixes', fix ? [{ ...fix, problemId }, ...others] : others);
      await nextRevision(db);
    });
  }
}
