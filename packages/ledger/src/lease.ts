import { type Holder, isDead, thisProcess } from '@touchstone/host';
import type { Database } from './store/schema.js';
import type { Store } from './store/store.js';

export class LeaseHeldError extends Error {
  override readonly name = 'LeaseHeldError';
  readonly fault = 'run';

  constructor(pid: number) {
    super(`Another pass is running (process ${pid}): wait for it to end, then try again.`);
  }
}

export class LeaseLostError extends Error {
  override readonly name = 'LeaseLostError';
  readonly fault = 'run';

  constructor() {
    super('This pass was silent for too long and another took over: nothing is lost, so see `touchstone status`.');
  }
}

/** For a lease that does not record its life. */
const ASSUMED_LIFE_MS = 3_600_000;

/** The process whose pass is running, if any. */
export async function liveHolder(db: Database): Promise<Holder | undefined> {
  const lease = await db.selectFrom('lease').selectAll().executeTakeFirstOrThrow();
  if (lease.holder === null || lease.expires_at <= Date.now()) return undefined;
  const { lifeMs = ASSUMED_LIFE_MS, ...holder }: Holder & { lifeMs?: number } = JSON.parse(lease.holder);
  // It was renewed under a clock that ran ahead. A live holder's next heartbeat would have set that right.
  const renewedInFuture = lease.expires_at > Date.now() + 2 * lifeMs;
  return renewedInFuture || isDead(holder) ? undefined : holder;
}

/** The right to judge. Each taking raises the fencing token, which ends the rights of whoever held it before. */
export class Lease {
  readonly #store: Store;
  readonly #token: number;
  readonly #lifeMs: number;
  readonly #heartbeat: NodeJS.Timeout;
  readonly #lost = new AbortController();

  private constructor(store: Store, token: number, lifeMs: number) {
    this.#store = store;
    this.#token = token;
    this.#lifeMs = lifeMs;
    // A beat that fails needs no handling: the next real write meets the same error.
    this.#heartbeat = setInterval(() => this.write(async () => {}).catch(() => {}), lifeMs / 5).unref();
  }

  /** Takes the lease, unless a live process has renewed it within its own `lifeMs`. */
  static async take(store: Store, lifeMs: number): Promise<Lease> {
    const refuseIfHeld = async (db: Database): Promise<void> => {
      const holder = await liveHolder(db);
      if (holder) throw new LeaseHeldError(holder.pid);
    };
    await store.read(refuseIfHeld);
    const { token } = await store.write(async (db) => {
      await refuseIfHeld(db);
      return db
        .updateTable('lease')
        .set((row) => ({
          token: row('token', '+', 1),
          holder: JSON.stringify({ ...thisProcess(), lifeMs }),
          expires_at: Date.now() + lifeMs,
        }))
        .returning('token')
        .executeTakeFirstOrThrow();
    });
    return new Lease(store, token, lifeMs);
  }

  /** Aborts once the lease is known to be lost. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  /** A transaction that first proves the lease is still held, and renews it. */
  write<Result>(change: (db: Database) => Promise<Result>): Promise<Result> {
    return this.#store.write(async (db) => {
      const { numUpdatedRows } = await db
        .updateTable('lease')
        .set({ expires_at: Date.now() + this.#lifeMs })
        .where('token', '=', this.#token)
        .where('holder', 'is not', null)
        .executeTakeFirst();
      if (numUpdatedRows === 0n) {
        this.#lost.abort(new LeaseLostError());
        throw this.#lost.signal.reason;
      }
      return change(db);
    });
  }

  async release(): Promise<void> {
    clearInterval(this.#heartbeat);
    await this.#store.write((db) =>
      db.updateTable('lease').set({ holder: null }).where('token', '=', this.#token).execute(),
    );
  }
}
