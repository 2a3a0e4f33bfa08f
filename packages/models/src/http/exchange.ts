import { z } from 'zod';
import type { Endpoint, HttpBackend } from '../config/endpoint.js';
import { type BackendSettings, timeoutMsOf } from '../config/judge-config.js';
import type { Usage } from '../model.js';
import { aborted, isModelError, ModelError, timedOut } from '../model-error.js';
import { parseJson } from '../reply/reply-text.js';
import { type Incoming, type Outgoing, send } from './send.js';
import { quoteServer, statusError } from './status-error.js';

/** No context is smaller than 2,048 tokens, so a prompt shorter than this always fits. */
const ALWAYS_FITS_CHARACTERS = 6000;
/** Plain English comes to four or five characters a token, and everything else to fewer. */
const IMPLAUSIBLE_CHARACTERS_PER_TOKEN = 7;
const SUSPICIOUS_CHARACTERS_PER_TOKEN = 4.5;

/** Throws if the server read too few tokens to have seen the whole prompt, as Ollama does with a small context. */
export function checkWholePrompt(prompt: string, usage: Usage | undefined, { baseUrl, official }: Endpoint): void {
  if (!usage || official || !wasTruncated(prompt, usage.inputTokens)) return;
  const message = `The server at ${baseUrl} silently truncated the prompt to ${usage.inputTokens} tokens; enlarge its context (for Ollama, OLLAMA_CONTEXT_LENGTH) or set context_tokens to its size.`;
  throw new ModelError('overflow', message, { usage });
}

export function wasTruncated(prompt: string, reportedTokens: number): boolean {
  // A tokeniser takes a long run of spaces or dashes in one bite.
  const characters = prompt.replace(/([^\p{L}\p{N}])\1{1,999}/gu, '$1').length;
  if (characters < ALWAYS_FITS_CHARACTERS) return false;
  const nearestContextSize = 2 ** Math.round(Math.log2(reportedTokens));
  const fillsContext = reportedTokens >= 2000 && Math.abs(nearestContextSize - reportedTokens) <= 4;
  return (
    characters / reportedTokens > (fillsContext ? SUSPICIOUS_CHARACTERS_PER_TOKEN : IMPLAUSIBLE_CHARACTERS_PER_TOKEN)
  );
}

export interface HttpSettings extends BackendSettings {
  readonly endpoint: Endpoint;
}

export interface Exchange extends Pick<Outgoing, 'read'> {
  readonly api: HttpBackend;
  /** What follows the base URL. */
  readonly path: string;
  /** Sent as JSON. Without one, the request is a GET. */
  readonly body?: object;
  readonly signal?: AbortSignal;
  /** Gives up a parameter that the server's complaint names, and returns that name. */
  degrade?(complaint: string): string | undefined;
}

const NEVER_CONNECTED =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|EADDRNOTAVAIL|UND_ERR_(?:CONNECT_TIMEOUT|PRX_TLS|ABORTED)|ERR_INVALID_URL)$|CERT|SSL|TLS|SIGNATURE/;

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

function headersFor(api: HttpBackend, { endpoint: { key, official }, env }: HttpSettings): Record<string, string> {
  // The variables that the providers' own clients read are meant for that provider alone.
  const own = official ? env : {};
  const custom = (own[`${api.toUpperCase()}_CUSTOM_HEADERS`] ?? '').matchAll(/^\s*([^:\s]+)\s*:(.*)$/gm);
  const account = { 'openai-organization': own.OPENAI_ORG_ID, 'openai-project': own.OPENAI_PROJECT_ID };
  const headers = {
    'content-type': 'application/json',
    ...(api === 'openai' ? account : { 'anthropic-version': '2023-06-01' }),
    ...Object.fromEntries([...custom].map(([, name = '', value = '']) => [name.toLowerCase(), value.trim()])),
    ...(api === 'openai' ? { authorization: `Bearer ${key}` } : { 'x-api-key': key }),
  };
  return Object.fromEntries(Object.entries(headers).filter((header): header is [string, string] => !!header[1]));
}

/** The one route to a model's server. Gives its reply, whatever the status, or throws a `ModelError`. */
export async function transmit(settings: HttpSettings, { api, path, body, signal, read }: Exchange): Promise<Incoming> {
  const { endpoint, config, env } = settings;
  const url = new URL(endpoint.baseUrl + path);
  for (const [name, value] of Object.entries(endpoint.query)) url.searchParams.set(name, value);
  const headers = { accept: read ? '*/*' : 'application/json', ...headersFor(api, settings) };
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, timeoutMsOf(config));
  signal?.addEventListener('abort', abort);
  if (signal?.aborted) abort();
  try {
    const method = body ? 'POST' : 'GET';
    const alone = read !== undefined;
    return await send(
      { url: url.href, method, headers, body: JSON.stringify(body), signal: stop.signal, read, alone },
      env,
    );
  } catch (error) {
    if (signal?.aborted) throw aborted();
    throw stop.signal.aborted ? timedOut(endpoint.baseUrl, timeoutMsOf(config)) : connectionError(error, endpoint);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

/** Gives the parsed body of a successful reply, or throws a `ModelError`. */
export async function exchange(settings: HttpSettings, request: Exchange): Promise<unknown> {
  const response = await transmit(settings, request);
  const body = response.status < 300 ? parseJson(response.text) : undefined;
  if (body === undefined || errorIn(body)) throw responseError(response, settings.endpoint, request.degrade);
  return body;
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

function connectionError(error: unknown, { baseUrl, key }: Endpoint): ModelError {
  if (isModelError(error)) return error;
  let root = error as NodeJS.ErrnoException;
  while (root.code === undefined && root.cause instanceof Error) root = root.cause;
  const code = String(root.code ?? 'no reason given');
  if (code === 'UND_ERR_INVALID_ARG') {
    return new ModelError('setup', `The request could not be built: ${quoteServer(root.message, [key])}`);
  }
  if (NEVER_CONNECTED.test(code) || root.syscall === 'connect' || root instanceof AggregateError) {
    const message = `Could not connect to ${baseUrl} (${code}); check that the server is running and endpoint.base_url is right.`;
    return new ModelError('unreachable', message);
  }
  return new ModelError('server', `The connection to ${baseUrl} broke (${code}); try again later.`);
}
