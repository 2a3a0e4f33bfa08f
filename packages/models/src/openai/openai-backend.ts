import { z } from 'zod';
import type { Endpoint } from '../config/endpoint.js';
import { checkWholePrompt, exchange, type HttpSettings, notAnApiReply } from '../http/exchange.js';
import { ifSet, type OptionalParameter, OptionalParameters } from '../http/optional-parameters.js';
import type { Model, ModelReply, ModelRequest } from '../model.js';
import { cutOff, ModelError, refused } from '../model-error.js';
import { isClosed, type JsonSchema, mapSchema, systemWithSchema } from '../reply/json-schema.js';
import { parseJson } from '../reply/reply-text.js';

export const optionalText = z.string().optional().catch(undefined);
const tokens = z.number().int().min(0);
const textOfParts = z
  .array(z.object({ type: z.string(), text: optionalText }))
  .transform((parts) => parts.map((part) => (part.type === 'text' ? (part.text ?? '') : '')).join(''));
/** What the model said, in a whole message or in a piece of a stream. */
export const saidSchema = z.object({
  content: z.union([z.string(), textOfParts]).nullish(),
  refusal: optionalText,
  reasoning_content: optionalText,
  reasoning: optionalText,
});

const usageSchema = z.object({
  usage: z.object({ prompt_tokens: tokens.positive(), completion_tokens: tokens.catch(0) }),
});
const completionSchema = z.object({
  choices: z.array(z.object({ finish_reason: optionalText, message: saidSchema })),
});

/** Takes the reply from a chat completion, or throws if it is not a whole answer to the whole prompt. */
function readCompletion(body: unknown, prompt: string, endpoint: Endpoint): ModelReply {
  const counts = usageSchema.safeParse(body).data?.usage;
  const usage = counts && { inputTokens: counts.prompt_tokens, outputTokens: counts.completion_tokens };
  const choice = completionSchema.safeParse(body).data?.choices[0];
  if (!choice) throw notAnApiReply(endpoint, usage);

  checkWholePrompt(prompt, usage, endpoint);
  const { content, refusal, reasoning_content, reasoning } = choice.message;
  if (choice.finish_reason === 'length') throw cutOff(usage);
  if (refusal || choice.finish_reason === 'content_filter') throw refused(usage);
  if (choice.finish_reason === 'error' || choice.finish_reason === 'abort') {
    throw new ModelError('server', `The server at ${endpoint.baseUrl} gave up part of the way through.`, { usage });
  }

  if (content?.trim()) return { text: content, usage };
  // LM Studio can file the whole answer under reasoning. JSON amid other thoughts is only a draft.
  const thoughts = reasoning_content || reasoning || '';
  const unfenced = thoughts.trim().replace(/^```(?:json)?|```$/g, '');
  return { text: parseJson(unfenced) === undefined ? '' : unfenced, usage };
}

const LIMIT_UNSUPPORTED =
  /^(?=.*max_(?:completion_)?tokens)(?=.*(?:unsupported|not supported|unknown|unrecogni|not permitted))/i;

/** Ollama knows only the older name for the limit, and OpenAI's reasoning models only the newer. */
export function outputLimit(tokens: number | undefined, official: boolean): OptionalParameter {
  const limits = tokens ? [{ max_tokens: tokens }, { max_completion_tokens: tokens }] : [];
  return { named: LIMIT_UNSUPPORTED, choices: official ? limits.toReversed() : limits };
}

/** Any server that speaks OpenAI's chat completions. */
export function openAiBackend(settings: HttpSettings): Model['generate'] {
  const optional = new OptionalParameters();
  let schemaIgnored = false;

  return async (request) => {
    const { fields, degrade } = optional.select(parametersOf(request, settings));
    const format = fields.response_format as { type: string } | undefined;
    const system = format?.type === 'json_schema' && !schemaIgnored ? request.system : systemWithSchema(request);
    const messages = [
      { role: 'system', content: system },
      { role: 'user', content: request.user },
    ];
    const body = await exchange(settings, {
      api: 'openai',
      path: '/chat/completions',
      body: { model: settings.name, messages, ...fields },
      signal: request.signal,
      degrade,
    });
    const reply = readCompletion(body, system + request.user, settings.endpoint);
    // Some servers take a schema and neither enforce it nor show it to the model.
    if (!reply.text.trimStart().startsWith('{')) schemaIgnored = true;
    return reply;
  };
}

function parametersOf(request: ModelRequest, { config, endpoint }: HttpSettings): Record<string, OptionalParameter> {
  const { name, json } = request.schema;
  const schemaFormat = {
    type: 'json_schema',
    json_schema: { name, strict: isClosed(json), schema: forStrictMode(json) },
  };
  const quiet = config.suppress_thinking;
  return {
    max_tokens: outputLimit(request.maxOutputTokens, endpoint.official),
    response_format: {
      named: /response[_ ]format|json[_ ](?:schema|object|mode)|structured output|grammar/i,
      choices: [{ response_format: schemaFormat }, { response_format: { type: 'json_object' } }],
    },
    temperature: ifSet(/temperature/i, 'temperature', config.temperature),
    reasoning_effort: ifSet(
      /reasoning[_. ]?effort|think value|support (?:thinking|reasoning)/i,
      'reasoning_effort',
      config.reasoning_effort ?? (quiet ? 'none' : undefined),
    ),
    chat_template_kwargs: ifSet(
      /chat_template|enable_thinking/i,
      'chat_template_kwargs',
      quiet ? { enable_thinking: false } : undefined,
    ),
    reasoning_budget: ifSet(/reasoning_budget/i, 'reasoning_budget', quiet ? 0 : undefined),
  };
}

/** String lengths are not in every server's strict subset, and they bloat a grammar. The reader still checks them. */
function forStrictMode(schema: JsonSchema): JsonSchema {
  return mapSchema(schema, ({ minLength, maxLength, ...node }) => {
    if (maxLength === undefined) return node;
    return { ...node, description: `${node.description ?? ''} At most ${maxLength} characters.`.trim() };
  });
}
