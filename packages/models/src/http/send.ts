import type { Environment } from '../config/judge-config.js';
import { ModelError } from '../model-error.js';
import { readLimited } from '../reply-limit.js';
import { proxyFor } from './proxy-for.js';
import { retryAfterOf } from './status-error.js';

export interface Outgoing {
  readonly url: string;
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: string;
  readonly signal: AbortSignal;
  /** Reads a successful reply as it arrives, in place of collecting it. */
  readonly read?: (body: AsyncIterable<Uint8Array>) => Promise<string>;
}

export interface Incoming {
  readonly status: number;
  readonly text: string;
  readonly retryAfterMs?: number;
}

const MAX_REDIRECTS = 3;
// Node's own fetch gives up after 300 s whatever the signal says, which is too soon for a local model.
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

/** Makes one HTTP request on a connection of its own, following redirects only within the same origin. */
export async function send({ url, read = readLimited, ...init }: Outgoing, env: Environment): Promise<Incoming> {
  // Once bundled, a CommonJS module that is loaded on demand has only its default export.
  const { Agent, ProxyAgent, fetch } = (await import('undici')).default;
  let target = new URL(url);
  const proxy = proxyFor(target, env);
  const dispatcher = proxy ? new ProxyAgent({ uri: proxy, ...NO_TIMEOUTS }) : new Agent(NO_TIMEOUTS);
  try {
    for (let redirects = 0; ; redirects++) {
      const response = await fetch(target, { ...init, dispatcher, redirect: 'manual' });
      const { status, headers } = response;
      const text = response.body ? await (response.ok ? read : readLimited)(response.body) : '';
      if (status < 300 || status >= 400) return { status, text, retryAfterMs: retryAfterOf(headers) };

      const next = new URL(headers.get('location') ?? '', target);
      if (next.origin !== target.origin || (status !== 307 && status !== 308) || redirects === MAX_REDIRECTS) {
        const message = `The server at ${target.origin} sent a redirect that is not followed; set endpoint.base_url to the final address.`;
        throw new ModelError('setup', message);
      }
      target = next;
    }
  } finally {
    await dispatcher.destroy();
  }
}
