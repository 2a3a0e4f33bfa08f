import { pipeline } from 'node:stream';
import { createUnzip } from 'node:zlib';
import type { Environment } from '@touchstone/host';
import type { Dispatcher } from 'undici';
import { ModelError } from '../model-error.js';
import { readLimited } from '../reply/reply-text.js';
import { retryAfterOf } from './status-error.js';

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** The proxy that the environment sets for a URL. Only HTTPS uses one, which then sees neither key nor text. */
export function proxyFor({ protocol, hostname }: URL, env: Environment): string | undefined {
  const proxy = env.https_proxy || env.HTTPS_PROXY;
  const exempt = (env.no_proxy ?? env.NO_PROXY ?? '')
    .split(/[,\s]+/)
    .map((entry) => entry.toLowerCase().replace(/^\*?\.|:\d+$/g, ''))
    .some((domain) => domain === '*' || (domain !== '' && `.${hostname}`.endsWith(`.${domain}`)));
  if (!proxy || protocol !== 'https:' || exempt || LOOPBACK.test(hostname)) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

export interface Outgoing {
  readonly url: string;
  readonly method: 'GET' | 'POST';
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
const DEFAULT_HEADERS = { accept: '*/*', 'accept-encoding': 'identity', 'user-agent': 'touchstone' };
/** undici would give up after 300 s whatever the signal says, which is too soon for a local model. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

type Response = Dispatcher.ResponseData;

function headerOf({ headers }: Response, name: string): string | null {
  return [headers[name]].flat()[0] ?? null;
}

/** Some gateways compress a reply unasked. */
function bodyOf(response: Response): AsyncIterable<Uint8Array> {
  const isCompressed = /gzip|deflate/i.test(headerOf(response, 'content-encoding') ?? '');
  return isCompressed ? pipeline(response.body, createUnzip(), () => {}) : response.body;
}

/**
 * Makes one HTTP request, following redirects only within the same origin. It has a connection of its own, since a
 * kept one may close just as it is used, and nobody could then tell whether the call was paid for.
 */
export async function send(outgoing: Outgoing, env: Environment): Promise<Incoming> {
  const { method, headers, body, signal, read = readLimited } = outgoing;
  let target = new URL(outgoing.url);
  const proxy = proxyFor(target, env);
  // Once bundled, a CommonJS module that is loaded on demand has only its default export.
  const { Client, ProxyAgent } = (await import('undici')).default;
  signal.throwIfAborted();
  const client = proxy ? new ProxyAgent({ uri: proxy, ...NO_TIMEOUTS }) : new Client(target.origin, NO_TIMEOUTS);
  // undici heeds a signal only once it has connected.
  const close = (): void => client.destroy(() => {});
  signal.addEventListener('abort', close);
  try {
    for (let redirects = 0; ; redirects++) {
      const response = await client.request({
        origin: target.origin,
        path: target.pathname + target.search,
        method,
        headers: { ...DEFAULT_HEADERS, ...headers },
        body,
      });
      const status = response.statusCode;
      const text = await (status < 300 ? read : readLimited)(bodyOf(response));
      if (status < 300 || status >= 400) {
        return { status, text, retryAfterMs: retryAfterOf({ get: (name) => headerOf(response, name) }) };
      }
      const next = new URL(headerOf(response, 'location') ?? '', target);
      if (next.origin !== target.origin || (status !== 307 && status !== 308) || redirects === MAX_REDIRECTS) {
        const message = `The server at ${target.origin} sent a redirect that is not followed; set endpoint.base_url to the final address.`;
        throw new ModelError('setup', message);
      }
      target = next;
    }
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}
