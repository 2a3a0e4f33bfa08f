import type { ModelError } from '../model-error.js';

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
