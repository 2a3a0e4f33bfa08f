import { overflow } from '../failures.js';
import { ModelError } from '../model-error.js';

export interface Rejection {
  /** Who answered, for the message. */
  readonly who: string;
  readonly status: number;
  /** The server's own words and error codes, with any key removed. */
  readonly said: string;
  readonly retryAfterMs?: number;
  /** What to do about a refused key, if not to look at the config. */
  readonly keyRemedy?: string;
}

const OVERFLOW =
  /context[ _-]?(?:length|size|window|limit|overflow)|maximum context|(?:prompt|input)(?: is)? too long|too many (?:input )?tokens|max(?:imum)? (?:model|prompt) len|exceeds the maximum number of tokens|request[ _]too[ _]large/i;
// Rate-limit messages often link to a billing page, so that word alone proves nothing.
const QUOTA =
  /insufficient[ _](?:quota|credits?|balance|funds)|exceeded your current quota|credit balance|billing_(?:error|hard_limit|not_active)|usage limit|spend(?:ing)? limit|hit your .{0,20}limit/i;

/** Classifies an HTTP failure. */
export function statusError({
  who,
  status,
  said,
  retryAfterMs,
  keyRemedy = 'check endpoint.api_key',
}: Rejection): ModelError {
  const quoted = said ? ` It said: ${said}` : '';
  if (status === 402 || (status < 500 && QUOTA.test(said))) {
    const message = `The quota or credit at ${who} is used up; add to it or wait for it to renew.${quoted}`;
    return new ModelError('quota', message, { retryAfterMs });
  }
  // These replies tend to echo part of the key, so they are not quoted.
  if (status === 401 || status === 403) {
    return new ModelError('auth', `The key was refused by ${who} (HTTP ${status}); ${keyRemedy}.`);
  }
  if (status === 429 && !/request too large/i.test(said)) {
    const wait = retryAfterMs ? `in ${Math.ceil(retryAfterMs / 1000)} s` : 'later';
    const message = `The rate limit at ${who} was reached (HTTP 429); try again ${wait} or lower the concurrency.`;
    return new ModelError('rate-limit', message, { retryAfterMs });
  }
  if (status === 413 || OVERFLOW.test(said)) return overflow();
  if (status >= 500 || status === 408 || status === 409) {
    return new ModelError('server', `The server at ${who} failed (HTTP ${status}); try again later.${quoted}`, {
      retryAfterMs,
    });
  }
  const remedy = status === 404 ? "check the model's name and the address" : 'check the config';
  return new ModelError('setup', `The request was rejected by ${who} (HTTP ${status}); ${remedy}.${quoted}`);
}

/** `Retry-After` is in seconds or is a date. */
export function retryAfterOf(headers: { get(name: string): string | null }): number | undefined {
  const value = headers.get('retry-after')?.trim();
  if (!value) return undefined;
  const delay = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isFinite(delay) ? Math.max(0, delay) : undefined;
}
