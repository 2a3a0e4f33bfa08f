import { now } from '@touchstone/host';
import type { Tally } from '@touchstone/judge';
import type { CallMeter, CallTicket, PlannedCall, Spend } from '@touchstone/models';
import type { Redacted } from '@touchstone/redact';
import { Lease } from '../lease.js';
import {
  commitWindow,
  type LogFileIdentity,
  type LogIdentity,
  saveLog,
  type WindowCommit,
} from '../logs/commit-window.js';
import { hashPath } from '../logs/settled-logs.js';
import { forgetEvents, isForgotten } from '../projects/forget.js';
import {
  type Doubts,
  type Health,
  type Notices,
  nextRevision,
  type RunProgress,
  readState,
  writeState,
} from '../store/state.js';
import type { Store } from '../store/store.js';
import { type Budget, reserve } from './reservation.js';

export interface RunOptions {
  readonly trigger: 'manual' | 'hook';
  readonly model: string;
  readonly budget: Budget;
  /** How long the lease outlives its last heartbeat. */
  readonly leaseMs: number;
}

/** A session whose text a call holds. */
export interface Subject extends Pick<LogIdentity, 'session' | 'ownProjectId'> {
  readonly project: { readonly id: string };
}

/** A session in the batch was forgotten while the pass ran. */
export class ForgottenError extends Error {
  override readonly name = 'ForgottenError';
}

/** One pass's hold on the store. Every write checks the lease in its own transaction, except settling a call. */
export class Run {
  readonly id: number;
  readonly #store: Store;
  readonly #lease: Lease;
  readonly #budget: Budget;
  #progress: RunProgress = {};

  private constructor(store: Store, lease: Lease, id: number, budget: Budget) {
    this.#store = store;
    this.#lease = lease;
    this.id = id;
    this.#budget = budget;
  }

  static async begin(store: Store, { trigger, model, budget, leaseMs }: RunOptions): Promise<Run> {
    const lease = await Lease.take(store, leaseMs);
    try {
      const row = { started_at: now(), trigger, model, budget_usd: budget.usd, tally_json: '{}' };
      const { id } = await lease.write((db) =>
        db.insertInto('runs').values(row).returning('id').executeTakeFirstOrThrow(),
      );
      return new Run(store, lease, id, budget);
    } catch (error) {
      await lease.release().catch(() => {});
      throw error;
    }
  }

  /** Aborts once another pass is known to have taken over. */
  get lost(): AbortSignal {
    return this.#lease.lost;
  }

  /** Books a call about these logs before it is sent. Throws if it may not be sent. */
  async reserve(call: PlannedCall, about: readonly Subject[], headroom?: Spend): Promise<CallTicket> {
    const callId = await this.#lease.write(async (db) => {
      for (const { session, project } of about)
        if (await isForgotten(db, session, project.id)) throw new ForgottenError();
      for (const id of new Set(about.map(({ project, ownProjectId }) => ownProjectId ?? project.id)))
        await db
          .insertInto('destinations')
          .orIgnore()
          .values({ project_id: id, destination: call.destination })
          .execute();
      return reserve(db, this.id, call, this.#budget, headroom);
    });
    return {
      settle: async ({ spend, estimated, failure }) => {
        await this.#store.write((db) =>
          db
            .updateTable('calls')
            .set({ input_tokens: spend.inputTokens, output_tokens: spend.outputTokens, cost_usd: spend.costUsd })
            .set({ state: estimated ? 'estimated' : 'exact', failure_kind: failure?.kind, failure: failure?.message })
            .where('id', '=', callId)
            .execute(),
        );
      },
    };
  }

  /** A meter for calls about these sessions that are made one after another. */
  meter(about: readonly Subject[]): CallMeter {
    return { begin: (call) => this.reserve(call, about) };
  }

  /** Stores findings and moves offsets together. `totals` are the run's and `doubts` the store's, this batch included. */
  commit(
    windows: readonly WindowCommit[],
    totals: { batches: number; findings: number; tally: Tally },
    doubts?: Doubts,
  ): Promise<void> {
    return this.#lease.write(async (db) => {
      for (const window of windows) {
        if (!(await isForgotten(db, window.log.session, window.log.project.id))) await commitWindow(db, window);
      }
      if (doubts) await writeState(db, 'notices', { ...(await readState(db, 'notices')), doubts });
      const { batches, findings, tally } = totals;
      await db
        .updateTable('runs')
        .set({ batches, findings, tally_json: JSON.stringify(tally) })
        .where('id', '=', this.id)
        .execute();
      await nextRevision(db);
    });
  }

  /**
   * Notes files that hold nothing to judge, so that they are not opened again until they change, and the events of
   * those among them that are forgotten.
   */
  ignore(files: readonly LogFileIdentity[], forgottenKeys: readonly string[] = []): Promise<void> {
    return this.#lease.write(async (db) => {
      await forgetEvents(db, forgottenKeys);
      for (const { path, size, mtimeMs } of files) {
        const row = { size, mtime_ms: mtimeMs };
        await db
          .insertInto('logs')
          .values({ ...row, path_hash: hashPath(path), path: '' })
          .onConflict((conflict) => conflict.column('path_hash').doUpdateSet(row))
          .execute();
      }
    });
  }

  /** Notes logs that the pass may not have reached, so that they count as unread wherever they lie. */
  noteUnread(logs: readonly LogIdentity[]): Promise<void> {
    return this.#lease.write(async (db) => {
      for (const log of logs) {
        const known = await db
          .selectFrom('logs')
          .select('id')
          .where('path_hash', '=', hashPath(log.path))
          .where('session', '=', log.session)
          .where('size', '>=', log.size)
          .executeTakeFirst();
        if (!known && !(await isForgotten(db, log.session, log.project.id))) await saveLog(db, log);
      }
    });
  }

  /** Tells other processes how far this run has got. */
  noteProgress(progress: RunProgress): Promise<void> {
    this.#progress = { ...this.#progress, ...progress };
    return this.#lease.write((db) => writeState(db, 'progress', { ...this.#progress, runId: this.id }));
  }

  saveNotices(notices: Notices): Promise<void> {
    return this.#lease.write((db) => writeState(db, 'notices', notices));
  }

  /** Sets a session aside. Its offset stays where it is. */
  setAside(log: LogIdentity, reason: Redacted): Promise<void> {
    return this.#lease.write(async (db) => {
      if (await isForgotten(db, log.session, log.project.id)) return;
      const { id } = await saveLog(db, log);
      await db
        .updateTable('logs')
        .set((row) => ({ failures: row('failures', '+', 1), failure: reason, failed_at: now() }))
        .where('id', '=', id)
        .execute();
      await nextRevision(db);
    });
  }

  /** Records how the run ended, and gives up the lease even if that fails. */
  async end(outcome: string, health?: Health, reason?: string): Promise<void> {
    try {
      if (reason) await this.noteProgress({ reason });
      await this.#lease.write(async (db) => {
        await db.updateTable('runs').set({ ended_at: now(), outcome }).where('id', '=', this.id).execute();
        if (health) await writeState(db, 'health', health);
      });
    } finally {
      await this.#lease.release();
    }
  }
}
