import { EventEmitter, once } from 'node:events';
import { BudgetError, type LogIdentity, type Run } from '@touchstone/ledger';
import {
  type CallMeter,
  type CallTicket,
  costOf,
  type PlannedCall,
  type Price,
  type Spend,
  type Usage,
} from '@touchstone/models';

/** The meter of one batch. Close it when the batch ends, however it ends. */
export interface BatchMeter extends CallMeter {
  /** Whether any call has been booked for the batch. */
  readonly started: boolean;
  close(): void;
}

export interface BatchListener {
  /** Called before each try at booking the batch's first call. It throws if the batch is no longer to start. */
  beforeStart(): void;
  onStart(): void;
  onSettle(): void;
}

const STAGE_B_INPUT_TOKENS = 16_000;
/** Stage B's prompt is the longer one, so a small batch needs this much for it whatever stage A returns. */
const LEAST_HEADROOM_TOKENS = 3200;
const MOST_HEADROOM_TOKENS = 6000;
const MOST_REVIEW_HEADROOM_TOKENS = 60_000;

/** What is held back for a batch's stage B. It can be little, since much of stage A's ceiling comes back first. */
export function stageBHeadroom({ inputTokens, outputTokens }: Omit<Spend, 'costUsd'>): Usage {
  return {
    inputTokens: Math.min(Math.max(Math.ceil(inputTokens / 2), LEAST_HEADROOM_TOKENS), MOST_HEADROOM_TOKENS),
    outputTokens: Math.ceil(outputTokens / 2),
  };
}

/** What is held back for a batch's review, whose packet can be as large as stage A's. */
export function reviewHeadroom({ inputTokens }: Pick<Spend, 'inputTokens'>): number {
  return Math.min(inputTokens, MOST_REVIEW_HEADROOM_TOKENS);
}

/**
 * Books every call of a pass. A booking is a ceiling and most of it comes back, so a call that does not fit waits
 * for those under way, and then takes a lower output limit, before the budget counts as spent. A batch starts only
 * if there is room for its stage B and any review too, since stage A alone buys nothing.
 */
export class BudgetGate {
  readonly #run: Run;
  readonly #price: Price | undefined;
  readonly #verify: boolean;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #batches = 0;
  #calls = 0;

  constructor(run: Run, price: Price | undefined, verify = false) {
    this.#run = run;
    this.#price = price;
    this.#verify = verify;
  }

  meterFor(logs: readonly LogIdentity[], listener: BatchListener): BatchMeter {
    const meter = {
      started: false,
      begin: async (call: PlannedCall, smaller: readonly Spend[] = []): Promise<CallTicket> => {
        const offers = [call, ...smaller.map((ceiling) => ({ ...call, ceiling }))];
        const ticket = await this.#book(offers, logs, !meter.started, listener);
        if (!meter.started) {
          meter.started = true;
          listener.onStart();
        }
        return {
          outputTokens: ticket.outputTokens,
          settle: async (outcome) => {
            try {
              await ticket.settle(outcome);
            } finally {
              this.#calls--;
              // A failure may stop the pass, so those who wait are woken by the retry or by the batch's end.
              if (!outcome.failure) this.#changes.emit('change');
            }
            listener.onSettle();
          },
        };
      },
      close: (): void => {
        if (meter.started) this.#batches--;
        this.#changes.emit('change');
      },
    };
    return meter;
  }

  async #book(
    offers: readonly PlannedCall[],
    logs: readonly LogIdentity[],
    first: boolean,
    listener: BatchListener,
  ): Promise<CallTicket> {
    const busy = (): boolean => (first ? this.#batches : this.#calls) > 0;
    for (;;) {
      if (first) listener.beforeStart();
      const before = [this.#batches, this.#calls].join();
      let refusal: BudgetError | undefined;
      // Waiting is better than a lower limit, which may cut the reply.
      for (const call of busy() ? offers.slice(0, 1) : offers) {
        try {
          const ticket = await this.#run.reserve(call, logs, first ? this.#headroom(call) : undefined);
          this.#calls++;
          if (first) this.#batches++;
          return { ...ticket, outputTokens: call.ceiling.outputTokens };
        } catch (error) {
          if (!(error instanceof BudgetError)) throw error;
          refusal = error;
        }
      }
      if (busy()) await once(this.#changes, 'change');
      else if (before === [this.#batches, this.#calls].join()) throw refusal;
    }
  }

  #headroom({ ceiling }: PlannedCall): Spend {
    const own = stageBHeadroom(ceiling);
    const others = this.#batches * Math.min(ceiling.inputTokens, STAGE_B_INPUT_TOKENS);
    const reviews = this.#verify ? (this.#batches + 1) * reviewHeadroom(ceiling) : 0;
    const usage = { ...own, inputTokens: own.inputTokens + others + reviews };
    return { ...usage, costUsd: costOf(this.#price, usage) };
  }
}
