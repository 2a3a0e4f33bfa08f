import type { ModelError } from '../model-error.js';

const FIRST_DELAY_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 120_000;

/** How long to wait after `retries` earlier retries, or undefined if another try is pointless. */
export function retryDelay({ kind, retryAfterMs = 0 }: ModelError, retries: number): number | undefined {
  switch (kind) {
    case 'unreadable':
    case 'cut-off':
    case 'refused':
      return 0;
    case 'unreachable':
    case 'rate-limit':
    case 'server':
    case 'timeout': {
      if (retryAfterMs > LONGEST_RETRY_AFTER_MS) return undefined;
      const backoff = Math.min(FIRST_DELAY_MS * 2 ** retries, LONGEST_BACKOFF_MS);
      return Math.max(retryAfterMs, backoff) + (Math.random() * backoff) / 2;
    }
    default:
      return undefined;
  }
}
