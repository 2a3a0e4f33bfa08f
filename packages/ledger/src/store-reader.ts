import { sql } from 'kysely';
import { Drafts } from './findings/drafts.js';
import { Findings, type Mark, selectFindings } from './findings/findings.js';
import { Fixes } from './findings/fixes.js';
import { ProblemRecords } from './findings/problems.js';
import { liveHolder } from './lease.js';
import { Logs, type StoredProject } from './logs/logs.js';
import { ProjectRecords } from './projects/projects.js';
import { Spending } from './runs/spending.js';
import { openSqliteReadOnly } from './store/open-sqlite.js';
import { readState } from './store/state.js';
import { Store } from './store/store.js';

/** What a finding is counted by. */
export interface FindingFacts {
  readonly id: string;
  readonly at: string;
  readonly projectId: string;
  readonly dimension: string;
  readonly mark: Mark | null;
}

/** Differs whenever a finding's words do, since only a new reading rewrites a finding. */
const VERSION = sql<string>`found_at || ' ' || reading || ' ' || name`.as('version');

/** A read-only connection to `store.db`, for watching it. A store that does not exist reads as empty. */
export class StoreReader {
  readonly findings: Pick<Findings, 'list' | 'pages' | 'get'>;
  readonly fixes: Pick<Fixes, 'list'> & { readonly user: Pick<Fixes['user'], 'list'> };
  readonly logs: Logs;
  readonly projectRecords: Pick<ProjectRecords, 'read'>;
  readonly drafts: Pick<Drafts, 'list'>;
  readonly problems: Pick<ProblemRecords, 'read' | 'importedHabits'>;
  readonly spending: Spending;
  readonly #store: Store;

  constructor(path: string) {
    this.#store = new Store(path, openSqliteReadOnly);
    this.findings = new Findings(this.#store);
    this.fixes = new Fixes(this.#store);
    this.logs = new Logs(this.#store);
    this.projectRecords = new ProjectRecords(this.#store);
    this.drafts = new Drafts(this.#store);
    this.problems = new ProblemRecords(this.#store);
    this.spending = new Spending(this.#store);
  }

  state(): Promise<{ revision: number; passIsRunning: boolean }> {
    return this.#store.read(async (db) => ({
      revision: await readState(db, 'revision'),
      passIsRunning: (await liveHolder(db)) !== undefined,
    }));
  }

  linkSecret(): Promise<string | undefined> {
    return this.#store.read((db) => readState(db, 'linkSecret'));
  }

  async sessionsJudged(): Promise<number> {
    const { count } = await this.#store.read((db) =>
      db
        .selectFrom('logs')
        .select(sql<number>`count(DISTINCT session) + (SELECT count(counts_as) FROM team_sessions)`.as('count'))
        .where('turns', '>', 0)
        .executeTakeFirstOrThrow(),
    );
    return count;
  }

  projects(): Promise<StoredProject[]> {
    return this.#store.read((db) => db.selectFrom('projects').selectAll().execute());
  }

  /** The projects that have a judged session, here or in an import. */
  judgedProjects(): Promise<StoredProject[]> {
    return this.#store.read((db) =>
      db
        .selectFrom('projects')
        .selectAll()
        .where(
          'id',
          'in',
          sql<string>`(SELECT project_id FROM logs WHERE turns > 0 UNION SELECT project_id FROM team_parts)`,
        )
        .orderBy('name')
        .execute(),
    );
  }

  /** Of every finding, oldest first. */
  findingFacts(): Promise<FindingFacts[]> {
    return this.#store.read((db) =>
      db
        .selectFrom('findings')
        .select(['id', 'at', 'project_id as projectId', 'dimension', 'mark'])
        // The plus keeps SQLite off the index, through which it would visit the table's pages at random.
        .orderBy(sql`+at`)
        .orderBy('id')
        .execute(),
    );
  }

  /** For each finding's id, the version of its words. */
  async findingVersions(): Promise<Map<string, string>> {
    const rows = await this.#store.read((db) =>
      selectFindings(db, { dismissed: true, team: true }).select(['findings.id', VERSION]).execute(),
    );
    return new Map(rows.map(({ id, version }) => [id, version]));
  }

  /** The words by which each finding can be found: of all, or of those with these ids. */
  async findingTexts(ids?: readonly string[]): Promise<{ id: string; version: string; text: string }[]> {
    // One call parses the JSON once.
    const fields = sql<string>`json_extract(json, '$.id', '$.session', '$.dimension', '$.title', '$.said', '$.diverged', '$.reasoning', '$.fix', '$.expectation.quote', '$.quotes')`;
    const rows = await this.#store.read((db) =>
      selectFindings(db, { ids, dismissed: true, team: true })
        .select(['findings.id', 'name', VERSION, fields.as('fields')])
        .execute(),
    );
    return rows.map((row) => ({
      id: row.id,
      version: row.version,
      text: [row.name, ...JSON.parse(row.fields).flat()].join(' '),
    }));
  }

  close(): void {
    this.#store.close();
  }
}
