import type { Health, Pause } from '@touchstone/ledger';
import type { ModelError, ModelErrorKind } from '@touchstone/models';

/** Failed batches in a row that end a pass. Isolating one bad session by halving never takes more than three. */
const STOP_AFTER = 5;
/** Failed batches, over passes in which none succeeded, that pause background judging. */
const PAUSE_AFTER = 3;

const MINUTE = 60_000;
/** How long background passes wait after a failure that no session is to blame for. A bad key does not heal. */
const WAIT: Partial<Record<ModelErrorKind, number>> = {
  auth: Number.POSITIVE_INFINITY,
  quota: 300 * MINUTE,
  setup: 60 * MINUTE,
  parameter: 60 * MINUTE,
  unreachable: 5 * MINUTE,
  'rate-limit': 5 * MINUTE,
};

export const HOW_TO_RESUME = 'Mend the cause and run `touchstone judge`: a batch that succeeds resumes it.';

/** Whether the failure lies with the backend, so that no other batch would fare better. */
export function stopsPass({ kind }: ModelError): boolean {
  return kind in WAIT;
}

/** The pause that is in force now, if any. */
export function activePause({ pause }: Health): Pause | undefined {
  return pause && (pause.until ?? Number.POSITIVE_INFINITY) > Date.now() ? pause : undefined;
}

/** Follows the failures of one pass, and decides when to stop paying for them. */
export class HealthWatch {
  #health: Health;
  #inARow = 0;
  #succeeded = false;

  constructor(health: Health) {
    this.#health = health;
  }

  get health(): Health {
    return this.#health;
  }

  noteSuccess(): void {
    this.#inARow = 0;
    this.#succeeded = true;
    this.#health = { failedBatches: 0, lastFailure: this.#health.lastFailure };
  }

  noteFailure(message: string): void {
    this.#health = { ...this.#health, lastFailure: { at: Date.now(), message } };
  }

  /** Notes a failure of the backend itself. */
  noteOutage({ kind, message, retryAfterMs = 0 }: ModelError): void {
    const wait = Math.max(WAIT[kind] ?? 0, retryAfterMs);
    this.#pause(message, Number.isFinite(wait) ? Date.now() + wait : undefined);
  }

  /** Notes a batch that was paid for and gave nothing. Returns the reason if the pass should stop. */
  noteBilledFailure(message: string): string | undefined {
    const failedBatches = this.#succeeded ? 0 : this.#health.failedBatches + 1;
    this.#health = { ...this.#health, failedBatches };
    const count = Math.max(++this.#inARow, failedBatches);
    const reason = `${count} batches in a row were paid for and failed. ${message}`;
    const stop = this.#inARow >= STOP_AFTER;
    if (stop || failedBatches >= PAUSE_AFTER) this.#pause(reason);
    return stop ? reason : undefined;
  }

  #pause(reason: string, until?: number): void {
    this.#health = { ...this.#health, pause: { reason, since: Date.now(), until } };
  }
}
