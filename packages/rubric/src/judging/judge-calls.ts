import {
  type CallMeter,
  type CallOptions,
  callModel,
  isModelError,
  type Model,
  type ModelErrorKind,
} from '@touchstone/models';
import { type Redactor, SendCheckError } from '@touchstone/redact';

/** Why a run ended before its work did. */
export interface JudgingStop {
  readonly cause: 'declined' | 'interrupted' | 'failure';
  readonly message: string;
}

export interface JudgingSpend {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  costUsd: number;
  /** Calls for which the server reported no usage. */
  estimatedCalls: number;
  /** Calls to a model without a price. They add nothing to `costUsd`. */
  unpricedCalls: number;
}

export interface JudgeCallsOptions {
  readonly model: Model;
  readonly redactor: Redactor;
  readonly concurrency: number;
  readonly maxConsecutiveFailures: number;
  readonly signal?: AbortSignal;
  /** Called whenever the judge has replied, readably or not. */
  readonly onReply: () => void;
}

type Request<Value> = Omit<CallOptions<Value>, 'model' | 'redactor' | 'signal' | 'meter'>;

/** Undefined if the run was stopped, which says nothing about this request. */
type Result<Value> = { readonly value: Value } | { readonly reason: string } | undefined;

const FATAL: readonly ModelErrorKind[] = ['auth', 'quota'];
const BAD_REPLY: readonly ModelErrorKind[] = ['unreadable', 'cut-off', 'refused'];

/** A controller whose signal also fires with the caller's. */
export function stopWith(signal: AbortSignal | undefined): AbortController {
  const own = new AbortController();
  return { signal: AbortSignal.any([own.signal, ...(signal ? [signal] : [])]), abort: () => own.abort() };
}

/** Works through the items until `stop` fires. An error fires it, and is thrown only once no work is left running. */
export async function eachAtOnce<Item>(
  items: readonly Item[],
  concurrency: number,
  stop: AbortController,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const queue = items.values();
  const errors: unknown[] = [];
  const worker = async (): Promise<void> => {
    try {
      for (const item of queue) if (!stop.signal.aborted) await work(item);
    } catch (error) {
      errors.push(error);
      stop.abort();
    }
  };
  await Promise.all(Array.from({ length: Math.min(concurrency, items.length) }, worker));
  if (errors.length > 0) throw errors[0];
}

/** The calls of one run: several at once, counted, and stopped when going on is pointless. */
export class JudgeCalls {
  readonly spend: JudgingSpend = {
    calls: 0,
    inputTokens: 0,
    outputTokens: 0,
    costUsd: 0,
    estimatedCalls: 0,
    unpricedCalls: 0,
  };
  readonly #options: JudgeCallsOptions;
  readonly #stopper: AbortController;
  #failure?: string;
  #missed?: JudgingStop;
  #failuresInARow = 0;

  readonly #meter: CallMeter = {
    begin: async () => ({
      settle: async ({ spend, estimated }) => {
        this.spend.calls++;
        this.spend.inputTokens += spend.inputTokens;
        this.spend.outputTokens += spend.outputTokens;
        this.spend.costUsd += spend.costUsd ?? 0;
        if (estimated) this.spend.estimatedCalls++;
        if (spend.costUsd === null) this.spend.unpricedCalls++;
      },
    }),
  };

  constructor(options: JudgeCallsOptions) {
    this.#options = options;
    this.#stopper = stopWith(options.signal);
  }

  get stop(): JudgingStop | undefined {
    if (this.#failure !== undefined) return { cause: 'failure', message: this.#failure };
    return this.#stopper.signal.aborted ? { cause: 'interrupted', message: 'Interrupted.' } : this.#missed;
  }

  /** Stops the run, and the calls under way. */
  fail(message: string): void {
    if (!this.#stopper.signal.aborted) this.#failure = message;
    this.#stopper.abort();
  }

  each<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
    return eachAtOnce(items, this.#options.concurrency, this.#stopper, work);
  }

  /** Builds a request and sends it, with retries. A send check that fails in either step fails this request alone. */
  async ask<Value>(build: () => Request<Value>): Promise<Result<Value>> {
    const { model, redactor } = this.#options;
    let value: Value;
    try {
      value = await callModel({ ...build(), model, redactor, signal: this.#stopper.signal, meter: this.#meter });
    } catch (error) {
      return this.#explain(error);
    }
    this.#replied();
    return { value };
  }

  #replied(): void {
    this.#failuresInARow = 0;
    this.#options.onReply();
  }

  #explain(error: unknown): Result<never> {
    if (error instanceof SendCheckError) return { reason: error.message };
    if (!isModelError(error)) throw error;
    // The other calls go on, so that every miss is counted.
    if (error.kind === 'unrecorded') {
      this.#missed = { cause: 'failure', message: error.message };
      return undefined;
    }
    if (error.kind === 'aborted' || FATAL.includes(error.kind)) {
      this.fail(error.message);
      return undefined;
    }
    if (BAD_REPLY.includes(error.kind)) this.#replied();
    // An overflow is the fault of one long answer, and says nothing about the next.
    else if (error.kind !== 'overflow' && ++this.#failuresInARow === this.#options.maxConsecutiveFailures) {
      const calls = this.#failuresInARow === 1 ? 'a failed call' : `${this.#failuresInARow} failed calls in a row`;
      this.fail(`Stopped after ${calls} (max_consecutive_failures). ${error.message}`);
    }
    return { reason: error.message };
  }
}
