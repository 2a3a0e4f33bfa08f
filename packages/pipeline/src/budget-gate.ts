import { EventEmitter, once } from 'node:events';
import { BudgetError, type LogIdentity, type Run } from '@touchstone/ledger';
import { type CallMeter, type CallTicket, costOf, type PlannedCall, type Price, type Spend } from '@touchstone/models';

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

const STAGE_B_INPUT_TOKENS = 8000;

/**
 * Books every call of a pass. A booking is a ceiling and most of it comes back, so a call that does not fit waits
 * for those under way before the budget counts as spent. A batch starts only if there is room for its stage B too,
 * since stage A alone buys nothing.
 */
export class BudgetGate {
  readonly #run: Run;
  readonly #price: Price | undefined;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #batches = 0;
  #calls = 0;

  constructor(run: Run, price: Price | undefined) {
    this.#run = run;
    this.#price = price;
  }

  meterFor(logs: readonly LogIdentity[], listener: BatchListener): BatchMeter {
    const meter = {
      started: false,
      begin: async (call: PlannedCall): Promise<CallTicket> => {
        const ticket = await this.#book(call, logs, !meter.started, listener);
        if (!meter.started) {
          meter.started = true;
          listener.onStart();
        }
        return {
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
    call: PlannedCall,
    logs: readonly LogIdentity[],
    first: boolean,
    listener: BatchListener,
  ): Promise<CallTicket> {
    for (;;) {
      if (first) listener.beforeStart();
      const before = [this.#batches, this.#calls].join();
      try {
        const ticket = await this.#run.reserve(call, logs, first ? this.#headroom(call) : undefined);
        this.#calls++;
        if (first) this.#batches++;
        return ticket;
      } catch (error) {
        if (!(error instanceof BudgetError)) throw error;
        if ((first ? this.#batches : this.#calls) > 0) await once(this.#changes, 'change');
        else if (before === [this.#batches, this.#calls].join()) throw error;
      }
    }
  }

  #headroom({ ceiling }: PlannedCall): Spend {
    const batches = this.#batches + 1;
    const usage = {
      inputTokens: batches * Math.min(ceiling.inputTokens, STAGE_B_INPUT_TOKENS),
      // Stage B calls can take turns, and most of an output limit comes back, so one such limit serves them all.
      outputTokens: ceiling.outputTokens,
    };
    return { ...usage, costUsd: costOf(this.#price, usage) };
  }
}
