import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redacted, Redactor } from '@touchstone/redact';
import type { ZodType } from 'zod';
import { type CallMeter, NO_USAGE, planCall, smallerCeilings, spendOf } from '../cost/spend.js';
import type { Model, ModelReply, ModelRequest } from '../model.js';
import { aborted, isModelError, ModelError } from '../model-error.js';
import { type JsonSchema, mapSchema, toJsonSchema } from '../reply/json-schema.js';
import { type ReplyReader, readReply } from '../reply/read-reply.js';

const FIRST_DELAY_MS = 500;
/** A rate limit takes longer to lift than a hiccup, and the `claude` CLI does not pass on `Retry-After`. */
const FIRST_RATE_LIMIT_DELAY_MS = 3000;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 120_000;

/** How long to wait after `retries` earlier retries, or undefined if another try is pointless. */
export function retryDelay({ kind, retryAfterMs, usage }: ModelError, retries: number): number | undefined {
  switch (kind) {
    case 'unreadable':
    case 'cut-off':
      return 0;
    case 'refused':
      // A filter that stopped the text before the model read it would stop it again.
      return usage?.inputTokens === 0 ? undefined : 0;
    case 'unreachable':
    case 'rate-limit':
    case 'server':
    case 'timeout': {
      if ((retryAfterMs ?? 0) > LONGEST_RETRY_AFTER_MS) return undefined;
      const first = kind === 'rate-limit' && retryAfterMs === undefined ? FIRST_RATE_LIMIT_DELAY_MS : FIRST_DELAY_MS;
      const backoff = Math.min(first * 2 ** retries, LONGEST_BACKOFF_MS);
      return Math.max(retryAfterMs ?? 0, backoff) + (Math.random() * backoff) / 2;
    }
    default:
      return undefined;
  }
}

export interface CallOptions<T> extends ReplyReader<T> {
  readonly model: Model;
  /** The name of the reply's schema, such as `stage_a`. */
  readonly name: string;
  /** The program's own instructions. They are redacted here, so a user's pattern cannot block every call. */
  readonly system: string;
  readonly user: Redacted;
  /** What the model is asked for, where `schema` is more lenient than that. */
  readonly wireSchema?: ZodType;
  readonly maxOutputTokens: number;
  /** Lets the meter lower the output limit as far as this, thinking included, to fit a budget. */
  readonly leastOutputTokens?: number;
  readonly signal?: AbortSignal;
  readonly meter?: CallMeter;
}

const DEFAULT_RETRIES = 2;
/** More than any backend has parameters to drop. It only stops a faulty model from looping. */
const MAX_FREE_RETRIES = 8;
/** The most that a limit grows to after a cut-off. Some models reject a request for more. */
const MAX_GROWN_OUTPUT_TOKENS = 16_000;
const MAX_MESSAGE_LENGTH = 600;

/**
 * Asks a model for one structured reply. Every request, retries included, passes the send check and the meter.
 * Throws a `ModelError`, a bug as it is, or whatever the send check or the meter threw.
 */
export async function callModel<T>(options: CallOptions<T>): Promise<T> {
  const { model, signal } = options;
  // Concurrent calls share one signal, and Node would warn of a leak at the eleventh.
  if (signal) setMaxListeners(0, signal);
  let request = buildRequest(options);
  if (signal?.aborted) throw aborted();
  const recalled = model.recordings?.recall(request, (text) => readReply(text, request.schema.json, options));
  if (recalled) return recalled.value;

  let least = options.leastOutputTokens;
  let retries = 0;
  let freeRetries = 0;
  for (;;) {
    if (signal?.aborted) throw aborted();
    const result = await attempt(request, least, options);
    if ('value' in result) return result.value;

    const { error, limit } = result;
    if (error.kind === 'cut-off' && least !== undefined) {
      least = limit * 2;
      // The budget cut this reply, so it is for the meter to find more room or to refuse.
      if (limit < request.maxOutputTokens) continue;
    }
    if (error.kind === 'parameter' && freeRetries++ < MAX_FREE_RETRIES) continue;
    const delay = retryDelay(error, retries);
    if (delay === undefined || retries++ >= (model.maxRetries ?? DEFAULT_RETRIES)) {
      model.recordings?.keepFailure(request, error);
      throw error;
    }
    if (error.kind === 'cut-off') request = withMoreRoom(request, model);
    await sleep(delay, undefined, { signal }).catch(() => Promise.reject(aborted()));
  }
}

const jsonSchemas = new WeakMap<ZodType, JsonSchema>();

function buildRequest<T>(options: CallOptions<T>): ModelRequest {
  const { model, redactor } = options;
  const schema = options.wireSchema ?? options.schema;
  const plain = jsonSchemas.get(schema) ?? toJsonSchema(schema);
  jsonSchemas.set(schema, plain);
  const json = mapSchema(plain, (node) =>
    typeof node.description === 'string' ? { ...node, description: redactor.redact(node.description) } : node,
  );
  return {
    system: redactor.redact(options.system),
    user: options.user,
    schema: { name: options.name, json },
    maxOutputTokens: model.maxOutputTokens ?? options.maxOutputTokens + (model.thinkingTokens ?? 0),
    signal: options.signal,
  };
}

/** The same limit would most likely cut the reply again, so it is doubled unless the user's settings fix it. */
function withMoreRoom(request: ModelRequest, model: Model): ModelRequest {
  if (model.maxOutputTokens !== undefined || model.contextTokens !== undefined) return request;
  const doubled = Math.min(request.maxOutputTokens * 2, MAX_GROWN_OUTPUT_TOKENS);
  return { ...request, maxOutputTokens: Math.max(request.maxOutputTokens, doubled) };
}

async function attempt<T>(
  wanted: ModelRequest,
  least: number | undefined,
  options: CallOptions<T>,
): Promise<{ value: T } | { error: ModelError; limit: number }> {
  const { model, redactor, meter, signal } = options;
  redactor.check(wanted.system);
  redactor.check(wanted.user);
  const call = planCall(model, wanted);
  const ticket = await meter?.begin(call, smallerCeilings(model, call.ceiling, least ?? wanted.maxOutputTokens));
  const request = { ...wanted, maxOutputTokens: ticket?.outputTokens ?? wanted.maxOutputTokens };

  let reply: ModelReply | undefined;
  let value: T;
  try {
    if (signal?.aborted) throw new ModelError('aborted', aborted().message, { usage: NO_USAGE });
    reply = wellFormed(await model.generate(request));
    value = readReply(reply.text, request.schema.json, options);
  } catch (thrown) {
    const error = redactedError(asModelError(thrown, reply, signal), redactor, reply);
    const failure = { kind: error.kind, message: error.message };
    await ticket?.settle({ ...spendOf(model, request, { reply, error }), failure });
    if ((reply || model.builtIn) && isBug(thrown) && !signal?.aborted) throw thrown;
    return { error, limit: request.maxOutputTokens };
  }
  await ticket?.settle(spendOf(model, request, { reply }));
  model.recordings?.keep(request, reply);
  return { value };
}

/** A model written in plain JavaScript has had no type check. */
function wellFormed(reply: ModelReply | undefined): ModelReply {
  if (typeof reply?.text === 'string') return reply;
  throw new ModelError('unreadable', "The model's generate() returned no text; it must resolve to { text }.");
}

/** A slip in the code, which neither a retry nor another session would mend. `fetch` gives its `TypeError` a cause. */
function isBug(thrown: unknown): boolean {
  return (thrown instanceof TypeError || thrown instanceof ReferenceError) && thrown.cause === undefined;
}

function asModelError(thrown: unknown, reply: ModelReply | undefined, signal: AbortSignal | undefined): ModelError {
  if (isModelError(thrown)) return thrown;
  if (signal?.aborted) return aborted();
  const reason = thrown instanceof Error ? thrown.message : String(thrown);
  if (reply) return new ModelError('unreadable', `The model's reply could not be read: ${reason}`);
  return new ModelError('server', `The model call failed: ${reason}`);
}

/** A new error, with no cause: the original's message and stack may hold what the server echoed. */
function redactedError(error: ModelError, redactor: Redactor, reply: ModelReply | undefined): ModelError {
  const { head, omitted } = redactor.cut(redactor.redact(error.message), { head: MAX_MESSAGE_LENGTH, tail: 0 });
  const details = { usage: reply?.usage ?? error.usage, retryAfterMs: error.retryAfterMs };
  return new ModelError(error.kind, omitted > 0 ? `${head}…` : head, details);
}
