import { now } from '@touchstone/host';
import type { Health, Pause } from '@touchstone/ledger';
import type { ModelError, ModelErrorKind } from '@touchstone/models';

/** Failed batches in a row after which sessions go one at a time, to tell a bad session from a bad backend. */
const ISOLATE_AFTER = 3;
/** Failed batches in a row that end a pass, provided that the last held a single session. */
const STOP_AFTER = 5;
/** Failed batches, over passes in which none succeeded, that pause background judging. */
const PAUSE_AFTER = 3;

const MINUTE = 60_000;
/** How long background passes wait after a failure that no session is to blame for. A bad key does not heal. */
const OUTAGE_WAIT: Partial<Record<ModelErrorKind, number>> = {
  auth: Number.POSITIVE_INFINITY,
  quota: 300 * MINUTE,
  parameter: 60 * MINUTE,
  unreachable: 5 * MINUTE,
  'rate-limit': 5 * MINUTE,
};
/** The wait after repeated failures that are seldom billed. After any others, the pause lasts until someone looks. */
const REPEAT_WAIT: Partial<Record<ModelErrorKind, number>> = { setup: 60 * MINUTE, server: 60 * MINUTE };
/** A bug of ours may strike after a call has been paid for, and would do so again at once. */
const OWN_FAULT_WAIT = 60 * MINUTE;
/** A server may name the time to retry as a date, which a wrong clock makes far off. */
const LONGEST_RETRY_AFTER = 24 * 60 * MINUTE;

export const HOW_TO_RESUME = 'Mend the cause and run `touchstone judge`: a batch that succeeds resumes it.';

/** Whether the failure lies with the backend, so that no other batch would fare better. */
export function stopsPass({ kind, retryAfterMs }: ModelError): boolean {
  return kind in OUTAGE_WAIT || Boolean(retryAfterMs);
}

/** A wait that has yet to begin was recorded under a clock that ran ahead, so its end means nothing. */
function isMistimed(pause: Pause | undefined): boolean {
  return pause?.until !== undefined && pause.since > now() + MINUTE;
}

/** The pause that is in force now, if any. */
export function activePause({ pause }: Health): Pause | undefined {
  return pause && !isMistimed(pause) && (pause.until ?? Number.POSITIVE_INFINITY) > now() ? pause : undefined;
}

/** Follows the failures of one pass, and decides when to stop paying for them. */
export class HealthWatch {
  readonly #soundAtStart: boolean;
  readonly #background: boolean;
  #health: Health;
  #inARow = 0;
  #succeeded = false;
  #outage = false;
  #rejection?: string;

  constructor(health: Health, trigger: 'manual' | 'hook') {
    this.#health = isMistimed(health.pause) ? { ...health, pause: undefined } : health;
    this.#soundAtStart = health.failedBatches === 0;
    this.#background = trigger === 'hook';
  }

  get health(): Health {
    return this.#health;
  }

  /** Halving has gone on for long enough without a success. */
  get isolating(): boolean {
    return this.#inARow >= ISOLATE_AFTER;
  }

  /** Why requests were rejected, if none was accepted. The set-up is then at fault, and not the sessions. */
  get rejection(): string | undefined {
    return this.#succeeded ? undefined : this.#rejection;
  }

  noteSuccess(): void {
    this.#inARow = 0;
    this.#succeeded = true;
    // A call that was under way when the quota ran out says nothing of the next.
    const pause = this.#outage ? this.#health.pause : undefined;
    this.#health = { failedBatches: 0, lastFailure: this.#health.lastFailure, pause };
  }

  noteFailure(message: string): void {
    this.#health = { ...this.#health, lastFailure: { at: now(), message } };
  }

  /** Notes a failure of the backend itself. */
  noteOutage({ kind, message, retryAfterMs = 0 }: ModelError): void {
    this.#pause(message, Math.max(OUTAGE_WAIT[kind] ?? 0, Math.min(retryAfterMs, LONGEST_RETRY_AFTER)));
    this.#outage = true;
  }

  /** Notes a bug of ours, which counts against neither the backend nor a session. */
  noteOwnFault(message: string): void {
    this.noteFailure(message);
    if (!this.#background) return;
    this.#pause(message, OWN_FAULT_WAIT);
    this.#outage = true;
  }

  /** Notes a batch that gave nothing. Returns the reason if the pass should stop. */
  noteFailedBatch(
    { kind, message }: ModelError,
    batch: { shared: boolean; failedBefore: boolean },
  ): string | undefined {
    const stop = ++this.#inARow >= STOP_AFTER && !batch.shared;
    // A session that is known to be bad says nothing of the backend, and must not pause the rest.
    const expected = batch.failedBefore && (this.#background || this.#soundAtStart || this.#succeeded);
    const failedBatches = this.#health.failedBatches + Number(!expected && !this.#succeeded);
    const count = Math.max(this.#inARow, failedBatches);
    const reason = kind === 'setup' ? message : `${count} batches in a row failed. ${message}`;
    this.#health = { ...this.#health, failedBatches };
    if (!expected) {
      if (kind === 'setup') this.#rejection = message;
      if (stop || failedBatches >= PAUSE_AFTER || this.rejection) this.#pause(reason, REPEAT_WAIT[kind]);
    }
    return stop ? reason : undefined;
  }

  #pause(reason: string, waitMs = Number.POSITIVE_INFINITY): void {
    if (this.#outage) return;
    const since = now();
    const until = Number.isFinite(waitMs) ? since + waitMs : undefined;
    this.#health = { ...this.#health, pause: { reason, since, until } };
  }
}
