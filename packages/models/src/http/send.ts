import { once } from 'node:events';
import { pipeline } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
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
  /** Use a new connection, and send the request only once, as a timed request needs. */
  readonly alone?: boolean;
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
const CLOSED = /^(?:UND_ERR_SOCKET|ECONNRESET|EPIPE)$/;
/** A close that crossed the request shows within a round trip. After that, the model may have been at work. */
const CROSSING_MS = 1000;
// undici gives up after 300 s whatever the signal says, which is too soon for a local model. A connection is kept only
// for a call that follows at once, since a router may drop an idle one without a word.
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0, keepAliveTimeout: 2000, keepAliveMaxTimeout: 2000 };

/** By origin and proxy. An idle connection does not keep the process alive. */
const routes = new Map<string, { readonly agent: Dispatcher; active: number; answeredAt: number }>();

type Response = Dispatcher.ResponseData;

function headerOf({ headers }: Response, name: string): string | null {
  return [headers[name]].flat()[0] ?? null;
}

/** Some gateways compress a reply unasked. */
function bodyOf(response: Response): AsyncIterable<Uint8Array> {
  const isCompressed = /gzip|deflate/i.test(headerOf(response, 'content-encoding') ?? '');
  return isCompressed ? pipeline(response.body, createUnzip(), () => {}) : response.body;
}

async function request(target: URL, outgoing: Outgoing, proxy?: string): Promise<{ response: Response; text: string }> {
  const { method, headers, body, signal, alone, read = readLimited } = outgoing;
  // Once bundled, a CommonJS module that is loaded on demand has only its default export.
  const { Agent, ProxyAgent } = (await import('undici')).default;
  signal.throwIfAborted();
  const key = `${target.origin} ${proxy}`;
  const route = (!alone && routes.get(key)) || {
    agent: proxy ? new ProxyAgent({ uri: proxy, ...OPTIONS }) : new Agent(OPTIONS),
    active: 0,
    answeredAt: -Infinity,
  };
  if (!alone) routes.set(key, route);
  route.active++;
  const start = performance.now();
  const mayBeKept = start - route.answeredAt <= OPTIONS.keepAliveTimeout;
  let response: Response | undefined;
  try {
    const path = target.pathname + target.search;
    const options = { origin: target.origin, path, method, headers: { ...DEFAULT_HEADERS, ...headers }, body, signal };
    // undici heeds a signal only once it has connected.
    const stopped = once(signal, 'abort').then(() => Promise.reject(signal.reason));
    response = await Promise.race([route.agent.request(options), stopped]);
    const text = await (response.statusCode < 300 ? read : readLimited)(bodyOf(response));
    route.answeredAt = performance.now();
    // undici frees a connection a turn after its reply, and would open another for a call that follows at once.
    await setImmediate();
    return { response, text };
  } catch (error) {
    const wasStale = mayBeKept && !response && CLOSED.test(String((error as NodeJS.ErrnoException).code));
    if (wasStale && performance.now() - start < CROSSING_MS)
      return request(target, { ...outgoing, alone: true }, proxy);
    throw error;
  } finally {
    // A connection that is still being made would keep the process alive.
    if (--route.active === 0 && (alone || signal.aborted)) {
      if (!alone) routes.delete(key);
      route.agent.destroy(() => {});
    }
  }
}

/** Makes one HTTP request, following redirects only within the same origin. */
export async function send(outgoing: Outgoing, env: Environment): Promise<Incoming> {
  let target = new URL(outgoing.url);
  const proxy = proxyFor(target, env);
  for (let redirects = 0; ; redirects++) {
    const { response, text } = await request(target, outgoing, proxy);
    const status = response.statusCode;
    const headers = { get: (name: string) => headerOf(response, name) };
    if (status < 300 || status >= 400) return { status, text, retryAfterMs: retryAfterOf(headers) };

    const next = new URL(headers.get('location') ?? '', target);
    if (next.origin !== target.origin || (status !== 307 && status !== 308) || redirects === MAX_REDIRECTS) {
      const message = `The server at ${target.origin} sent a redirect that is not followed; set endpoint.base_url to the final address.`;
      throw new ModelError('setup', message);
    }
    target = next;
  }
}
