import { z } from 'zod';
import type { Endpoint } from '../config/endpoint.js';
import { type BackendSettings, timeoutMsOf } from '../config/judge-config.js';
import { aborted, timedOut } from '../failures.js';
import type { Usage } from '../model.js';
import { isModelError, ModelError } from '../model-error.js';
import { parseJson } from '../parse-json.js';
import { quoteServer } from '../quote-server.js';
import { type Incoming, send } from './send.js';
import { statusError } from './status-error.js';

export interface HttpSettings extends BackendSettings {
  readonly endpoint: Endpoint;
}

/** The options that both providers' SDK clients take. */
export interface SdkOptions {
  readonly apiKey: string;
  readonly baseURL: string;
  readonly defaultQuery: Record<string, string>;
  readonly fetch: typeof fetch;
  readonly maxRetries: 0;
  readonly timeout: number;
  readonly logLevel: 'off';
}

export interface Exchange {
  readonly signal?: AbortSignal;
  /** The headers that carry the key. */
  readonly credentials: Record<string, string>;
  /** Makes one request, with an SDK client built from `options` or with `post`, whose path follows the base URL. */
  call(options: SdkOptions, post: (path: string, body: object) => Promise<unknown>): Promise<unknown>;
  /** Gives up a parameter that the server's complaint names, and returns that name. */
  degrade?(complaint: string): string | undefined;
}

/** The SDKs add headers from the environment, which are meant for their own provider alone. */
const HARMLESS_HEADER = /^(?:accept|content-type|user-agent|anthropic-version)$/;
const NEVER_CONNECTED =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|EADDRNOTAVAIL|UND_ERR_(?:CONNECT_TIMEOUT|PRX_TLS|ABORTED)|ERR_INVALID_URL)$|CERT|SSL|TLS|SIGNATURE/;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface ErrorCarrier {
  readonly error?: unknown;
  readonly object?: unknown;
  readonly choices?: readonly (ErrorCarrier | null)[];
}

const errorDetailSchema = z.object({
  message: z.string(),
  code: z.unknown().optional(),
  type: z.unknown().optional(),
  param: z.unknown().optional(),
  /** OpenRouter's reasons for flagging a text. */
  metadata: z
    .object({ reasons: z.array(z.string()) })
    .optional()
    .catch(undefined),
});
const errorBodySchema = z.object({ error: z.union([z.string().min(1), z.record(z.string(), z.unknown())]) });

/** The status that an error's words stand for, where it came in a 200 and gives none. The first match counts. */
const IMPLIED_STATUS: readonly (readonly [RegExp, number])[] = [
  [/authentication_error|(?:invalid|incorrect)[ _]api[ _]key|unauthori[sz]ed/i, 401],
  [/rate[ _]?limit|too many requests|quota/i, 429],
  [/model_not_found|not_found_error/i, 404],
];

/** The error in a body, if it reports one. Gemini puts it in a list, and OpenRouter may put it in a choice. */
function errorIn(body: unknown): unknown {
  const outer = (Array.isArray(body) ? body[0] : body) as ErrorCarrier | null | undefined;
  if (outer?.object === 'error') return outer.error ?? outer;
  // A failed parse is costly, so an ordinary reply is told by its lack of the field.
  const carrier = outer?.error ? outer : outer?.choices?.[0];
  return carrier?.error ? errorBodySchema.safeParse(carrier).data?.error : undefined;
}

/** Runs one request over a guarded transport. Returns the parsed body, or throws a `ModelError`. */
export async function exchange(
  settings: HttpSettings,
  { signal, credentials, call, degrade }: Exchange,
): Promise<unknown> {
  const { endpoint, config, env } = settings;
  const timeoutMs = timeoutMsOf(config);
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener('abort', abort);
  if (signal?.aborted) abort();

  // The SDKs' errors drop parts of the body and the cause, so the outcome is kept as the transport saw it.
  let incoming: Promise<Incoming> | undefined;
  const guardedFetch: typeof fetch = async (url, init) => {
    const given = [...new Headers(init?.headers)].filter(([name]) => endpoint.official || HARMLESS_HEADER.test(name));
    const headers = { ...Object.fromEntries(given), ...credentials };
    const body = typeof init?.body === 'string' ? init.body : undefined;
    incoming = send({ url: String(url), method: init?.method ?? 'GET', headers, body, signal: stop.signal }, env);
    const { status, text } = await incoming;
    return new Response(text, { status, headers: { 'content-type': 'application/json' } });
  };

  const post = async (path: string, body: object): Promise<unknown> => {
    const url = new URL(endpoint.baseUrl + path);
    url.search = String(new URLSearchParams(endpoint.query));
    const headers = { accept: 'application/json', 'content-type': 'application/json', ...credentials };
    incoming = send({ url: url.href, method: 'POST', headers, body: JSON.stringify(body), signal: stop.signal }, env);
    const { status, text } = await incoming;
    if (status >= 300) throw new Error(`HTTP ${status}`);
    return JSON.parse(text);
  };

  try {
    const options: SdkOptions = {
      apiKey: endpoint.key,
      baseURL: endpoint.baseUrl,
      defaultQuery: endpoint.query,
      fetch: guardedFetch,
      maxRetries: 0,
      timeout: LONGEST_TIMER_MS,
      logLevel: 'off',
    };
    return await call(options, post).then((body) => (errorIn(body) ? Promise.reject(body) : body));
  } catch (thrown) {
    if (signal?.aborted) throw aborted();
    if (stop.signal.aborted) throw timedOut(endpoint.baseUrl, timeoutMs);
    if (!incoming) {
      throw new ModelError('setup', `The request could not be built: ${quoteServer(String(thrown), [endpoint.key])}`);
    }
    throw await incoming.then(
      (response) => responseError(response, endpoint, degrade),
      (error: unknown) => connectionError(error, endpoint.baseUrl),
    );
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

/** A 200 that is not what the API gives, such as a proxy's login page. */
export function notAnApiReply({ baseUrl }: Endpoint, usage?: Usage): ModelError {
  const message = `The server at ${baseUrl} did not send a model's reply; check endpoint.base_url.`;
  return new ModelError('unreadable', message, { usage });
}

export function responseError(response: Incoming, endpoint: Endpoint, degrade: Exchange['degrade']): ModelError {
  const body = parseJson(response.text);
  const succeeded = response.status < 300;
  if (succeeded && body === undefined) return notAnApiReply(endpoint);

  const inner = errorIn(body) ?? body;
  const detail = errorDetailSchema.safeParse(inner).data;
  const codes = [detail?.code, detail?.type, detail?.param, ...(detail?.metadata?.reasons ?? [])].filter(
    (code) => typeof code === 'string' && code,
  );
  const words = detail?.message ?? (typeof inner === 'string' ? inner : response.text);
  const said = quoteServer(codes.length > 0 ? `${words} (${codes.join(', ')})` : words, [endpoint.key]);
  // Some servers and gateways report a failure inside a 200, with the real status as its code.
  const code = /^[45]\d\d$/.test(String(detail?.code)) ? Number(detail?.code) : undefined;
  const status = succeeded ? (code ?? IMPLIED_STATUS.find(([words]) => words.test(said))?.[1]) : response.status;
  const label = succeeded ? `${code ? `error ${code}` : 'an error'} in an HTTP ${response.status} reply` : undefined;

  const rejection = { who: endpoint.baseUrl, said, label, body: response.text, retryAfterMs: response.retryAfterMs };
  const error = statusError({ ...rejection, status: status ?? 400 });
  // With no status and no known cause, it may well pass.
  if (status === undefined && error.kind === 'setup') return statusError({ ...rejection, status: 500 });
  const dropped =
    (error.kind === 'setup' || error.kind === 'server') && [400, 422, 501].includes(status ?? 0) && degrade?.(said);
  return dropped ? new ModelError('parameter', `The server at ${endpoint.baseUrl} does not take ${dropped}.`) : error;
}

export function connectionError(error: unknown, baseUrl: string): ModelError {
  if (isModelError(error)) return error;
  let root = error as NodeJS.ErrnoException;
  while (root.code === undefined && root.cause instanceof Error) root = root.cause;
  const code = String(root.code ?? 'no reason given');
  if (NEVER_CONNECTED.test(code) || root.syscall === 'connect' || root instanceof AggregateError) {
    const message = `Could not connect to ${baseUrl} (${code}); check that the server is running and endpoint.base_url is right.`;
    return new ModelError('unreachable', message);
  }
  return new ModelError('server', `The connection to ${baseUrl} broke (${code}); try again later.`);
}
