import { setTimeout as sleep } from 'node:timers/promises';
import { environment } from '@touchstone/host';
import { retryDelay } from '../call/call-model.js';
import { type Endpoint, resolveEndpoint } from '../config/endpoint.js';
import type { JudgeConfig, ModelOptions } from '../config/judge-config.js';
import {
  type Exchange,
  type HttpSettings,
  notAnApiReply,
  responseError,
  transmit,
  wasTruncated,
} from '../http/exchange.js';
import { ifSet, type OptionalParameter, OptionalParameters } from '../http/optional-parameters.js';
import { isModelError, ModelError } from '../model-error.js';
import { outputLimit } from '../openai/openai-backend.js';
import { parseJson } from '../reply/reply-text.js';
import { type ChatAnswer, ChatStream } from './chat-stream.js';

/** Makes one streaming request. A failure is returned with the part of the answer that came before it. */
async function streamOnce(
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

export interface ChatRequest {
  readonly model: string;
  /** An empty one sends no system message. */
  readonly system?: string | null;
  readonly user: string;
  readonly temperature?: number;
  readonly seed?: number;
  readonly maxTokens?: number;
  /** Merged into the top level of the request. */
  readonly extraBody?: Readonly<Record<string, unknown>>;
  /** For a rate limit or a server error that comes before the first token. The default is none. */
  readonly maxRetries?: number;
  readonly signal?: AbortSignal;
  /** Hears of each parameter that the server rejects, which is then left out. */
  readonly onDropped?: (message: string) => void;
}

/** A streaming connection to an OpenAI-compatible server. */
export interface Chat {
  /** Hides this endpoint's key in a text. */
  withoutKey(text: string): string;
  /** Sends the text with no redaction and no send check. A failure is returned in the answer, never thrown. */
  sendAsWritten(request: ChatRequest): Promise<ChatAnswer>;
}

/** A shorter key is a placeholder such as `ollama`, which an answer may well mention. */
const SHORTEST_KEY = 12;

function parametersOf(request: ChatRequest, { official }: Endpoint): Record<string, OptionalParameter> {
  return {
    max_tokens: outputLimit(request.maxTokens, official),
    temperature: ifSet(/temperature/i, 'temperature', request.temperature),
    seed: ifSet(/\bseed\b/i, 'seed', request.seed),
    stream_options: ifSet(/stream_options|include_usage/i, 'stream_options', { include_usage: true }),
  };
}

/** Reads the key and sends nothing. Throws a `ModelConfigError` if the endpoint cannot be used. */
export function openChat(
  config: Pick<JudgeConfig, 'endpoint' | 'timeout_s'>,
  { env = environment() }: ModelOptions = {},
): Chat {
  const endpoint = resolveEndpoint('openai', config, env);
  const optional = new OptionalParameters();
  const inQuery = Object.entries(endpoint.query).filter(([name]) => /key|token|secret|sig|code/i.test(name));
  const keys = [endpoint.key, ...inQuery.map(([, value]) => value)].filter((key) => key.length >= SHORTEST_KEY);
  const withoutKey = (text: string): string => keys.reduce((rest, key) => rest.replaceAll(key, '[KEY]'), text);

  async function sendWithRetries(request: ChatRequest): Promise<ChatAnswer> {
    const { model, system, user, signal, maxRetries = 0 } = request;
    const messages = [...(system ? [{ role: 'system', content: system }] : []), { role: 'user', content: user }];
    for (let retries = 0; ; ) {
      const { fields, degrade } = optional.select(parametersOf(request, endpoint));
      const body = { model, ...fields, ...request.extraBody, messages, stream: true };
      const answer = await streamOnce({ name: model, endpoint, config, env }, body, { signal, degrade });
      const { error } = answer;
      if (error?.kind === 'parameter') {
        request.onDropped?.(error.message);
        continue;
      }
      const passing = error?.kind === 'rate-limit' || error?.kind === 'server';
      const delay = passing && answer.pieces === 0 && retries < maxRetries ? retryDelay(error, retries++) : undefined;
      if (delay === undefined) return answer;
      // An abort ends the wait, and the next request reports it without sending.
      await sleep(delay, undefined, { signal }).catch(() => {});
    }
  }

  return {
    withoutKey,
    async sendAsWritten(request) {
      const { text, reasoning, error, ...answer } = await sendWithRetries(request);
      const prompt = (request.system ?? '') + request.user;
      return {
        ...answer,
        text: withoutKey(text),
        reasoning: withoutKey(reasoning),
        error: error && new ModelError(error.kind, withoutKey(error.message), error),
        promptTruncated: answer.promptTokens !== undefined && wasTruncated(prompt, answer.promptTokens),
      };
    },
  };
}
