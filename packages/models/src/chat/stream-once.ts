import { type Exchange, type HttpSettings, notAnApiReply, responseError, transmit } from '../http/exchange.js';
import { isModelError, ModelError } from '../model-error.js';
import { parseJson } from '../reply/reply-text.js';
import type { ChatAnswer } from './chat-stream.js';
import { ChatStream } from './chat-stream.js';

/** Makes one streaming request. A failure is returned with the part of the answer that came before it. */
export async function streamOnce(
  settings: HttpSettings,
  body: object,
  { signal, degrade }: Pick<Exchange, 'signal' | 'degrade'>,
): Promise<ChatAnswer> {
  // Loading the transport must not count towards the first token.
  await import('undici');
  const { endpoint } = settings;
  const stream = new ChatStream();
  const unfinished = (): ModelError =>
    new ModelError('server', `The stream from ${endpoint.baseUrl} ended before the answer did; try again later.`);
  let error: ModelError | undefined;
  try {
    const read = stream.read.bind(stream);
    const incoming = await transmit(settings, { api: 'openai', path: '/chat/completions', body, signal, read });
    const complaint = stream.fault ?? (stream.recognised ? undefined : incoming.text);
    if (incoming.status >= 300 || parseJson(complaint ?? '') !== undefined) {
      error = responseError({ ...incoming, text: complaint ?? '' }, endpoint, degrade);
    } else if (!stream.recognised) error = notAnApiReply(endpoint);
    else if (!stream.finished || stream.fault) error = unfinished();
  } catch (thrown) {
    if (!isModelError(thrown)) throw thrown;
    // After the finish reason, only the usage can be missing.
    if (!stream.finished || thrown.kind === 'cut-off') error = thrown;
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
