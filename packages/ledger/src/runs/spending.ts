import { now } from '@touchstone/host';
import type { Tally } from '@touchstone/judge';
import { sql } from 'kysely';
import type { Database } from '../store/schema.js';
import { type RunProgress, readState } from '../store/state.js';
import type { Store } from '../store/store.js';

export interface SpendTotals {
  readonly calls: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly costUsd: number;
  /** Calls whose figures are estimates: the server gave none, or the pass died before it heard. */
  readonly estimatedCalls: number;
  /** Calls to a model without a price. They add nothing to `costUsd`. */
  readonly unpricedCalls: number;
}

export interface StoredCall {
  readonly at: number;
  readonly stage: string;
  readonly model: string;
  readonly destination: string;
  readonly bytes: number;
  readonly hash: string;
  readonly state: 'reserved' | 'exact' | 'estimated';
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly costUsd: number | null;
  readonly failure: string | null;
}

export interface StoredRun {
  readonly id: number;
  readonly startedAt: number;
  readonly endedAt: number | null;
  readonly trigger: 'manual' | 'hook';
  readonly model: string;
  readonly budgetUsd: number | null;
  readonly batches: number;
  readonly findings: number;
  readonly tally: Partial<Tally>;
  readonly outcome: string | null;
  /** Absent for a run from before this was recorded. */
  readonly progress?: RunProgress;
}

export interface SpendScope {
  readonly since?: number;
  readonly runId?: number;
  /** Leaves out the calls that this run is still waiting for. */
  readonly runningId?: number;
}

/** Local midnight, at which the daily budget starts again. */
export function startOfToday(): number {
  return new Date(now()).setHours(0, 0, 0, 0);
}

const TOTALS = [
  sql<number>`count(*)`.as('calls'),
  sql<number>`total(input_tokens)`.as('inputTokens'),
  sql<number>`total(output_tokens)`.as('outputTokens'),
  sql<number>`total(cost_usd)`.as('costUsd'),
  sql<number>`total(state <> 'exact')`.as('estimatedCalls'),
  sql<number>`total(cost_usd IS NULL AND input_tokens > 0)`.as('unpricedCalls'),
] as const;

/** A reservation that was never settled counts in full. */
export function spendTotals(db: Database, { since, runId, runningId }: SpendScope): Promise<SpendTotals> {
  let query = db.selectFrom('calls');
  if (since !== undefined) {
    // A call dated after today was made under another clock. It counts on the day of the first run that meets it, so
    // that putting a clock back buys nothing, and then no more, so that a clock which ran ahead costs no weeks.
    const lastEarlierRun = sql<number>`(SELECT coalesce(max(id), 0) FROM runs WHERE started_at < ${since})`;
    const tomorrow = new Date(now()).setHours(24, 0, 0, 0);
    query = query
      .where('at', '>=', since)
      .where((call) => call('at', '<', tomorrow).or('run_id', '>=', lastEarlierRun));
  }
  if (runId !== undefined) query = query.where('run_id', '=', runId);
  if (runningId !== undefined)
    query = query.where((call) => call('state', '<>', 'reserved').or('run_id', '<>', runningId));
  return query.select(TOTALS).executeTakeFirstOrThrow();
}

/** Reads what was sent and what it cost. */
export class Spending {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  totals(scope: SpendScope = {}): Promise<SpendTotals> {
    return this.#store.read((db) => spendTotals(db, scope));
  }

  /** The calls from `since` to just before `before`, the most used model first. */
  byModel(since = 0, before = Number.MAX_SAFE_INTEGER): Promise<(SpendTotals & { readonly model: string })[]> {
    return this.#store.read((db) =>
      db
        .selectFrom('calls')
        .select('model')
        .select(TOTALS)
        .where('at', '>=', since)
        .where('at', '<', before)
        .groupBy('model')
        .orderBy('calls', 'desc')
        .orderBy('model')
        .execute(),
    );
  }

  /** Every call, oldest first. */
  calls(): Promise<StoredCall[]> {
    return this.#store.read((db) =>
      db
        .selectFrom('calls')
        .select(['at', 'stage', 'model', 'destination', 'bytes', 'hash', 'state', 'failure'])
        .select(['input_tokens as inputTokens', 'output_tokens as outputTokens', 'cost_usd as costUsd'])
        .orderBy('id')
        .execute(),
    );
  }

  /** The latest run that had logs to judge or, with `evenIdle`, the latest of all. */
  async lastRun({ evenIdle = false } = {}): Promise<StoredRun | undefined> {
    const { runId, ...progress } = await this.#store.read((db) => readState(db, 'progress'));
    const row = await this.#store.read((db) =>
      db
        .selectFrom('runs')
        .select(['id', 'trigger', 'model', 'batches', 'findings', 'outcome', 'tally_json'])
        .select(['started_at as startedAt', 'ended_at as endedAt', 'budget_usd as budgetUsd'])
        .where(
          'id',
          '=',
          evenIdle
            ? sql<number>`(SELECT max(id) FROM runs)`
            : sql<number>`(SELECT max(coalesce(max(run_id), 0), ${runId}) FROM calls WHERE stage IN ('stage_a', 'stage_b'))`,
        )
        .executeTakeFirst(),
    );
    if (!row) return undefined;
    const { tally_json: tally, ...run } = row;
    return { ...run, tally: JSON.parse(tally), ...(run.id === runId && { progress }) };
  }
}
