import type { ModelErrorKind } from '../model-error.js';

export interface Spend {
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Null when the model has no price. */
  readonly costUsd: number | null;
}

/** A request that has passed the send check and is about to go. */
export interface PlannedCall {
  /** The name of the reply's schema, such as `stage_a`. */
  readonly stage: string;
  readonly model: string;
  readonly destination: string;
  /** Size and SHA-256 of the user message. The system message is the program's own, and backends add to it. */
  readonly bytes: number;
  readonly hash: string;
  /** The most that it can cost: a token for each byte of the prompt, and the whole output limit. */
  readonly ceiling: Spend;
}

export interface CallOutcome {
  /** Zero for a request that the server turned away or that never reached it. */
  readonly spend: Spend;
  /** The server reported no usage, so `spend` is an estimate. */
  readonly estimated: boolean;
  /** Set when the call gave no usable reply. The message is redacted. */
  readonly failure?: { readonly kind: ModelErrorKind; readonly message: string };
}

export interface CallTicket {
  /** The output limit that was booked, where the meter took one of the `smaller` ceilings. */
  readonly outputTokens?: number;
  settle(outcome: CallOutcome): Promise<void>;
}

/** Told of every request, retries included. If `begin` throws, nothing is sent and the error is passed on. */
export interface CallMeter {
  /** `smaller` are ceilings with lower output limits that the caller would accept, largest first. */
  begin(call: PlannedCall, smaller?: readonly Spend[]): Promise<CallTicket>;
}
