import { existsSync } from 'node:fs';
import { Answers } from './findings/answers.js';
import { Drafts } from './findings/drafts.js';
import { Findings } from './findings/findings.js';
import { Fixes } from './findings/fixes.js';
import { ProblemRecords } from './findings/problems.js';
import { liveHolder } from './lease.js';
import { Logs } from './logs/logs.js';
import type { Forgotten } from './logs/settled-logs.js';
import { type ForgetTarget, forget, type Removed, readForgotten } from './projects/forget.js';
import { ProjectRecords } from './projects/projects.js';
import { Run, type RunOptions } from './runs/run.js';
import { Spending } from './runs/spending.js';
import { IN_MEMORY, openSqliteCopy } from './store/open-sqlite.js';
import { type Health, type Notices, readState } from './store/state.js';
import { Store } from './store/store.js';
import { Team } from './team/team.js';

export interface LedgerOptions {
  /** With false, a store that does not exist reads as empty and no file is made. */
  readonly create?: boolean;
  /** Works on a copy in memory, so that no file is made or changed, not even to upgrade an older store. */
  readonly copy?: boolean;
}

/** `store.db`: how far each log has been judged, what was found, and what it cost. */
export class Ledger {
  readonly logs: Logs;
  readonly findings: Findings;
  readonly fixes: Fixes;
  readonly answers: Answers;
  readonly drafts: Drafts;
  readonly projectRecords: ProjectRecords;
  readonly problems: ProblemRecords;
  readonly spending: Spending;
  readonly team: Team;
  readonly #store: Store;

  constructor(path: string, { create = true, copy }: LedgerOptions = {}) {
    this.#store = copy ? new Store(path, openSqliteCopy) : new Store(create || existsSync(path) ? path : IN_MEMORY);
    this.logs = new Logs(this.#store);
    this.findings = new Findings(this.#store);
    this.answers = new Answers(this.#store);
    this.drafts = new Drafts(this.#store);
    this.fixes = new Fixes(this.#store);
    this.projectRecords = new ProjectRecords(this.#store);
    this.problems = new ProblemRecords(this.#store);
    this.spending = new Spending(this.#store);
    this.team = new Team(this.#store);
  }

  /** Takes the lease and opens a run, or throws a `LeaseHeldError`. */
  beginRun(options: RunOptions): Promise<Run> {
    return Run.begin(this.#store, options);
  }

  /** Does work that judges no log under the lease, and records how it ended. */
  async withRun<Result extends { readonly stop?: { readonly cause: string; readonly message?: string } }>(
    options: RunOptions,
    work: (run: Run) => Promise<Result>,
  ): Promise<Result> {
    const run = await this.beginRun(options);
    const result = await work(run).catch(async (error: unknown) => {
      await run.end('failure').catch(() => {});
      throw error;
    });
    await run.end(result.stop?.cause ?? 'done', undefined, result.stop?.message);
    return result;
  }

  /** The process id of the pass that is running, if one is. */
  async runningPid(): Promise<number | undefined> {
    return (await this.#store.read(liveHolder))?.pid;
  }

  /** A number that rises whenever offsets, findings or marks change. */
  revision(): Promise<number> {
    return this.#store.read((db) => readState(db, 'revision'));
  }

  health(): Promise<Health> {
    return this.#store.read((db) => readState(db, 'health'));
  }

  notices(): Promise<Notices> {
    return this.#store.read((db) => readState(db, 'notices'));
  }

  forgotten(): Promise<Forgotten> {
    return this.#store.read(readForgotten);
  }

  /** Removes a session or project for good, and returns how much there was. */
  async forget(target: ForgetTarget): Promise<Removed> {
    const keys = (await target.readKeys?.()) ?? [];
    const removed = await this.#store.write((db) => forget(db, target, keys));
    await this.#store.purge();
    return removed;
  }

  /** Throws a `StoreError` unless the store is sound and can be written. */
  verify(): Promise<void> {
    return this.#store.write(async (db) => {
      await db.updateTable('lease').set({ id: 1 }).execute();
    });
  }

  close(): void {
    this.#store.close();
  }
}
