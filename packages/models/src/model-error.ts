import type { Usage } from './model.js';

export type ModelErrorKind =
  /** The key or login is missing or wrong. */
  | 'auth'
  | 'quota'
  /** The program, endpoint or model does not exist, or the request is one that the server will never take. */
  | 'setup'
  /** No connection was made. One that broke later is `server`. */
  | 'unreachable'
  | 'rate-limit'
  | 'server'
  | 'timeout'
  /** The prompt does not fit the context, or the server cut it silently. */
  | 'overflow'
  /** The server rejected an optional parameter. The next request leaves it out. */
  | 'parameter'
  | 'cut-off'
  | 'refused'
  | 'unreadable'
  /** A replay has no reply to this request. */
  | 'unrecorded'
  | 'aborted';

export interface ModelErrorDetails {
  /** What the failed request cost, if the server said. */
  readonly usage?: Usage;
  readonly retryAfterMs?: number;
}

/** A failed model call. The message is a sentence with the remedy; the request is never kept. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly fault = 'run';
  readonly kind: ModelErrorKind;
  readonly usage?: Usage;
  readonly retryAfterMs?: number;

  constructor(kind: ModelErrorKind, message: string, details: ModelErrorDetails = {}) {
    super(message);
    this.kind = kind;
    this.usage = details.usage;
    this.retryAfterMs = details.retryAfterMs;
  }
}

/** Recognises a `ModelError` by its shape, since a bundle can hold two copies of the class. */
export function isModelError(error: unknown): error is ModelError {
  if (typeof error !== 'object' || error === null) return false;
  const { name, kind, message } = error as Partial<ModelError>;
  return name === 'ModelError' && typeof kind === 'string' && typeof message === 'string';
}

export function aborted(): ModelError {
  return new ModelError('aborted', 'The model call was stopped before it finished.');
}

export function timedOut(who: string, timeoutMs: number): ModelError {
  const message = `No answer came from ${who} within ${timeoutMs / 1000} s; raise timeout_s if the model is slow.`;
  return new ModelError('timeout', message);
}

export function cutOff(usage: Usage | undefined): ModelError {
  const message = 'The reply was cut off at the output limit; raise max_output_tokens or set suppress_thinking.';
  return new ModelError('cut-off', message, { usage });
}

export function refused(usage: Usage | undefined): ModelError {
  return new ModelError('refused', 'The model refused to answer; try another model.', { usage });
}

export function overflow(usage?: Usage): ModelError {
  const message = "The prompt does not fit the model's context; set context_tokens to the size that the model has.";
  return new ModelError('overflow', message, { usage });
}

/** The judge's settings cannot be used as they are. */
export class ModelConfigError extends Error {
  override readonly name = 'ModelConfigError';
  readonly fault = 'input';
}
