import { createHash } from 'node:crypto';
import type { Model, ModelReply, ModelRequest, Price, Usage } from '../model.js';
import type { ModelError, ModelErrorKind } from '../model-error.js';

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

/** A cautious token count for any model: a third of the UTF-8 bytes. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

/** Dollars for these tokens at the ordinary rate, so `usage` may be a total of many calls. Null without a price. */
export function costOf(price: Price, usage: Usage): number;
export function costOf(price: Price | undefined, usage: Usage): number | null;
export function costOf(price: Price | undefined, usage: Usage): number | null {
  if (!price) return null;
  return (usage.inputTokens * price.input + usage.outputTokens * price.output) / 1e6;
}

/** Dollars for one call: what the backend reported, or else the price with any surcharge for a long prompt. */
export function costOfCall(price: Price | undefined, usage: Usage): number | null {
  if (usage.costUsd !== undefined) return usage.costUsd;
  if (!price) return null;
  if (!price.longPrompt || usage.inputTokens <= price.longPrompt.above) return costOf(price, usage);
  const { factor, outputFactor = factor } = price.longPrompt;
  return costOf({ input: price.input * factor, output: price.output * outputFactor }, usage);
}

/** Covers chat templates, a provider's own words on structured output, and what the `claude` CLI adds. */
const FIXED_OVERHEAD_TOKENS = 1000;

const LIMIT_STEP = 0.75;

const TURNED_AWAY: readonly ModelErrorKind[] = [
  'auth',
  'quota',
  'setup',
  'unreachable',
  'rate-limit',
  'overflow',
  'parameter',
];
const MAY_HAVE_RUN_TO_LIMIT: readonly ModelErrorKind[] = ['timeout', 'aborted', 'cut-off'];

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0 };

/**
 * The most tokens that a prompt can come to. No token is shorter than a byte, and hashes, Base64 and rare scripts come
 * close to that. The program's own instructions are prose, and leave room for the overhead unless they are short.
 */
export function mostPromptTokens(ownBytes: number, textBytes: number): number {
  return textBytes + Math.max(ownBytes, Math.ceil(ownBytes / 2) + FIXED_OVERHEAD_TOKENS);
}

/** What the meter is told before a request goes. */
export function planCall(model: Model, request: ModelRequest): PlannedCall {
  const bytes = Buffer.byteLength(request.user);
  const inputTokens = mostPromptTokens(Buffer.byteLength(request.system + JSON.stringify(request.schema.json)), bytes);
  return {
    stage: request.schema.name,
    model: model.name,
    destination: model.destination,
    bytes,
    hash: createHash('sha256').update(request.user).digest('hex'),
    ceiling: priced(model, { inputTokens, outputTokens: request.maxOutputTokens }),
  };
}

/** The same call's ceiling at ever lower output limits, down to `least`. */
export function smallerCeilings(model: Model, { inputTokens, outputTokens: most }: Spend, least: number): Spend[] {
  const ceilings: Spend[] = [];
  for (let outputTokens = most; outputTokens > least; ) {
    outputTokens = Math.max(least, Math.floor(outputTokens * LIMIT_STEP));
    ceilings.push(priced(model, { inputTokens, outputTokens }));
  }
  return ceilings;
}

/** What a request cost: exact if the server said, nothing if it was turned away, and otherwise an estimate. */
export function spendOf(
  model: Model,
  request: ModelRequest,
  { reply, error }: { readonly reply?: ModelReply; readonly error?: ModelError },
): CallOutcome {
  const usage = reply?.usage ?? error?.usage;
  if (usage) return { spend: priced(model, usage), estimated: false };
  if (error && TURNED_AWAY.includes(error.kind)) return { spend: priced(model, NO_USAGE), estimated: false };

  const unseenOutput = error && MAY_HAVE_RUN_TO_LIMIT.includes(error.kind) ? request.maxOutputTokens : 0;
  const outputTokens = reply ? Math.min(estimateTokens(reply.text), request.maxOutputTokens) : unseenOutput;
  const inputTokens = estimateTokens(request.system + request.user + JSON.stringify(request.schema.json));
  return { spend: priced(model, { inputTokens, outputTokens }), estimated: true };
}

function priced(model: Model, usage: Usage): Spend {
  return { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens, costUsd: costOfCall(model.price, usage) };
}
