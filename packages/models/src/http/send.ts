import { pipeline } from 'node:stream';
import { createUnzip } from 'node:zlib';
import type { Environment } from '@touchstone/host';
import type { Dispatcher } from 'undici';
import { ModelError } from '../model-error.js';
import { readLimited } from '../reply-limit.js';
import { Connection } from './connection.js';
import { proxyFor } from './proxy-for.js';
import { retryAfterOf } from './retry-after.js';

export interface Outgoing {
  readonly url: string;
  readonly method: string;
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

type Response = Dispatcher.ResponseData;

function headerOf({ headers }: Response, name: string): string | null {
  return [headers[name]].flat()[0] ?? null;
}

/** Some gateways compress a reply unasked. */
function bodyOf(response: Response): AsyncIterable<Uint8Array> {
  const isCompressed = /gzip|deflate/i.test(headerOf(response, 'content-encoding') ?? '');
  return isCompressed ? pipeline(response.body, createUnzip(), () => {}) : response.body;
}

async function request(
  target: URL,
  outgoing: Outgoing,
  proxy: string | undefined,
  reuse: boolean,
): Promise<{ response: Response; text: string }> {
  const { method, headers, body, signal, alone, read = readLimited } = outgoing;
  const connection = await Connection.to(target.origin, proxy, reuse);
  // undici heeds a signal only once it has connected.
  const close = (): void => connection.close();
  signal.addEventListener('abort', close);
  const start = performance.now();
  let response: Response | undefined;
  try {
    signal.throwIfAborted();
    response = await connection.dispatcher.request({
      origin: target.origin,
      path: target.pathname + target.search,
      method: method as Dispatcher.HttpMethod,
      headers: { ...DEFAULT_HEADERS, ...headers },
      body,
    });
    const text = await (response.statusCode < 300 ? read : readLimited)(bodyOf(response));
    if (alone) connection.close();
    else connection.release();
    return { response, text };
  } catch (error) {
    connection.close();
    const wasStale = connection.reused && !response && CLOSED.test(String((error as NodeJS.ErrnoException).code));
    if (wasStale && performance.now() - start < CROSSING_MS) return request(target, outgoing, proxy, false);
    throw error;
  } finally {
    signal.removeEventListener('abort', close);
  }
}

/** Makes one HTTP request, following redirects only within the same origin. */
export async function send(outgoing: Outgoing, env: Environment): Promise<Incoming> {
  let target = new URL(outgoing.url);
  const proxy = proxyFor(target, env);
  for (let redirects = 0; ; redirects++) {
    const { response, text } = await request(target, outgoing, proxy, !outgoing.alone);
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
