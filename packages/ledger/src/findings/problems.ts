import { type RawBuilder, sql } from 'kysely';
import { UNGROUPED } from '../logs/settled-logs.js';
import type { Database } from '../store/schema.js';
import { nextRevision } from '../store/state.js';
import type { Store } from '../store/store.js';

/** Who decided: the user's word stands against any model's. */
export type Author = 'model' | 'user';

export interface StoredProblem {
  readonly id: string;
  /** Null where a finding's own title stands in. */
  readonly title: string | null;
  readonly titledBy: Author;
  /** The problem that its id now leads to. */
  readonly mergedInto: string | null;
}

/** Where a finding was put. One with no problem was left alone. */
export interface Placement {
  readonly problemId: string | null;
  readonly by: Author;
}

export interface ProblemBooks {
  readonly problems: ReadonlyMap<string, StoredProblem>;
  /** By finding. One that is absent has not been grouped yet. */
  readonly placements: ReadonlyMap<string, Placement>;
}

/** What a model is shown of a finding in order to group it. It is not masked by today's rules. */
export interface FindingBrief {
  readonly id: string;
  readonly session: string;
  readonly projectId: string;
  readonly agent: string | null;
  readonly at: string;
  readonly foundAt: number;
  readonly reading: number;
  readonly mark: string | null;
  readonly title: string;
  readonly said: string;
  readonly diverged: string;
  readonly quotes: readonly string[];
  readonly fix: string;
  readonly cause: string | null;
  /** It came from a teammate's export. */
  readonly imported?: boolean;
}

/** The problem that a teammate has an imported finding in, perhaps by itself. */
export interface ImportedHabit {
  readonly key: string;
  readonly title: string | null;
  readonly source: string;
}

async function readBooks(db: Database): Promise<ProblemBooks> {
  const problems = await db
    .selectFrom('problems')
    .select(['id', 'title', 'titled_by as titledBy', 'merged_into as mergedInto'])
    .execute();
  const placements = await db.selectFrom('placements').selectAll().execute();
  return {
    problems: new Map(problems.map((problem) => [problem.id, problem])),
    placements: new Map(placements.map(({ finding_id: id, problem_id: problemId, by }) => [id, { problemId, by }])),
  };
}

/** A title may hold words of any finding that it was written for. Call this before those findings are deleted. */
export async function forgetTitles(db: Database, isGone: RawBuilder<boolean>): Promise<void> {
  const placed = db.selectFrom('placements').innerJoin('findings', 'findings.id', 'finding_id').select('problem_id');
  await db
    .updateTable('problems')
    .set({ title: null, titled_by: 'model' })
    .where('id', 'in', placed.where(isGone))
    .where((row) =>
      row('titled_by', '=', 'model').or(
        'id',
        'not in',
        placed.where(sql<boolean>`NOT ${isGone}`).where('problem_id', 'is not', null),
      ),
    )
    .execute();
}

/** Keeps the books on which findings are one problem. */
export class ProblemRecords {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  read(): Promise<ProblemBooks> {
    return this.#store.read(readBooks);
  }

  /** By finding. One that is absent was judged here, or waits to be grouped where it was. */
  async importedHabits(): Promise<Map<string, ImportedHabit>> {
    const rows = await this.#store.read((db) =>
      db
        .selectFrom('team_findings as theirs')
        .innerJoin('team_parts', 'team_parts.id', 'theirs.part')
        .select(['theirs.id', sql<string>`habit`.as('key'), 'habit_title as title', 'source'])
        .where('habit', 'is not', null)
        .where(sql<boolean>`(theirs.part, theirs.id) IN (SELECT part, id FROM findings WHERE part IS NOT NULL)`)
        .execute(),
    );
    return new Map(rows.map(({ id, ...habit }) => [id, habit]));
  }

  /** How many findings wait to be grouped: of those that were judged here, or with `team` of all. */
  async waiting({ team = false }: { readonly team?: boolean } = {}): Promise<number> {
    const { rows } = await this.#store.read((db) =>
      sql<{
        count: number;
      }>`SELECT count(*) AS count ${sql.raw(UNGROUPED + (team ? '' : ' AND part IS NULL'))}`.execute(db),
    );
    return rows[0]?.count ?? 0;
  }

  /** Of every finding, oldest first. */
  async briefs(): Promise<FindingBrief[]> {
    const rows = await this.#store.read((db) =>
      db
        .selectFrom('findings')
        .select(['id', 'session', 'project_id as projectId', 'at', 'found_at as foundAt', 'reading', 'mark', 'part'])
        .select(sql<string | null>`(SELECT agent FROM logs WHERE logs.session = findings.session)`.as('agent'))
        .select(
          sql<string>`json_extract(json, '$.title', '$.said', '$.diverged', '$.quotes', '$.fix', '$.cause')`.as(
            'texts',
          ),
        )
        .orderBy('at')
        .orderBy('id')
        .execute(),
    );
    return rows.map(({ texts, part, ...row }) => {
      const [title, said, diverged, quotes, fix, cause] = JSON.parse(texts);
      return { ...row, title, said, diverged, quotes, fix, cause, imported: part !== null };
    });
  }

  /**
   * Writes problems and placements in one step. The user may have corrected or forgotten something while a model was
   * answering, and what the model says gives way to that.
   */
  update({ problems, placements }: ProblemBooks): Promise<void> {
    return this.#store.write(async (db) => {
      const stored = await readBooks(db);
      const gone = new Set<string | null>();
      const kept = new Map<string, Placement>();
      for (const [id, placement] of placements) {
        const exists = await db.selectFrom('findings').select('id').where('id', '=', id).executeTakeFirst();
        if (!exists) gone.add(placement.problemId);
        else if (placement.by === 'user' || stored.placements.get(id)?.by !== 'user') kept.set(id, placement);
      }
      for (const { id, title, titledBy, mergedInto } of problems.values()) {
        const before = stored.problems.get(id);
        const isOverruled = titledBy === 'model' && before?.titledBy === 'user' && mergedInto === null;
        const row = {
          // A title that has been merged away would be beyond the reach of forgetting.
          title: gone.has(id) || mergedInto !== null ? null : title,
          titled_by: titledBy,
          merged_into: mergedInto ?? before?.mergedInto ?? null,
        };
        if (!isOverruled)
          await db
            .insertInto('problems')
            .values({ id, ...row })
            .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
            .execute();
      }
      for (const [id, { problemId, by }] of kept) {
        await db.replaceInto('placements').values({ finding_id: id, problem_id: problemId, by }).execute();
      }
      // Whatever was in a problem that is merged goes with it, to the end of any chain of merges.
      const follow = sql`UPDATE placements SET problem_id = (SELECT merged_into FROM problems WHERE id = problem_id)
        WHERE problem_id IN (SELECT id FROM problems WHERE merged_into IS NOT NULL)`;
      for (let hops = 0; hops <= stored.problems.size && (await follow.execute(db)).numAffectedRows; hops++);
      await nextRevision(db);
    });
  }
}
