import { timeoutMsOf } from '../config/judge-config.js';
import { aborted, timedOut } from '../failures.js';
import { connectionError, type Exchange, type HttpSettings, notAnApiReply, responseError } from '../http/exchange.js';
import { send } from '../http/send.js';
import { isModelError, ModelError } from '../model-error.js';
import { parseJson } from '../parse-json.js';
import type { ChatAnswer } from './chat-answer.js';
import { ChatStream } from './chat-stream.js';

/** Makes one streaming request. A failure is returned with the part of the answer that came before it. */
export async function streamOnce(
  { endpoint, config, env }: HttpSettings,
  body: object,
  { signal, degrade }: Pick<Exchange, 'signal' | 'degrade'>,
): Promise<ChatAnswer> {
  // Loading the transport must not count towards the first token.
  await import('undici');
  const url = new URL(`${endpoint.baseUrl}/chat/completions`);
  url.search = String(new URLSearchParams(endpoint.query));
  const account = { 'openai-organization': env.OPENAI_ORG_ID, 'openai-project': env.OPENAI_PROJECT_ID };
  const headers = {
    'content-type': 'application/json',
    authorization: `Bearer ${endpoint.key}`,
    ...Object.fromEntries(Object.entries(account).filter(([, value]) => value && endpoint.official)),
  };
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, timeoutMsOf(config));
  signal?.addEventListener('abort', abort);
  if (signal?.aborted) abort();

  const stream = new ChatStream();
  const unfinished = (): ModelError =>
    new ModelError('server', `The stream from ${endpoint.baseUrl} ended before the answer did; try again later.`);
  let error: ModelError | undefined;
  try {
    const read = stream.read.bind(stream);
    const outgoing = { url: url.href, method: 'POST', headers, body: JSON.stringify(body), signal: stop.signal, read };
    const incoming = await send({ ...outgoing, alone: true }, env);
    const complaint = stream.fault ?? (stream.recognised ? undefined : incoming.text);
    if (incoming.status >= 300 || parseJson(complaint ?? '') !== undefined) {
      error = responseError({ ...incoming, text: complaint ?? '' }, endpoint, degrade);
    } else if (!stream.recognised) error = notAnApiReply(endpoint);
    else if (!stream.finished || stream.fault) error = unfinished();
  } catch (thrown) {
    // After the finish reason, only the usage can be missing.
    if (stream.finished && !isModelError(thrown)) error = undefined;
    else if (signal?.aborted) error = aborted();
    else if (stop.signal.aborted) error = timedOut(endpoint.baseUrl, timeoutMsOf(config));
    else error = connectionError(thrown, endpoint.baseUrl);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
  const answer = stream.answer();
  if (answer.finishReason === 'error' || answer.finishReason === 'abort') error ??= unfinished();
  if (error?.kind === 'overflow') {
    error = new ModelError(
      'overflow',
      "The prompt and its answer do not fit the model's context; enlarge it on the server.",
    );
  }
  return { ...answer, error };
}
