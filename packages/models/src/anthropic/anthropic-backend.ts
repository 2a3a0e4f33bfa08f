import type Anthropic from '@anthropic-ai/sdk';
import { z } from 'zod';
import type { Endpoint } from '../config/endpoint.js';
import { claudeEffortOf } from '../config/judge-config.js';
import { checkWholePrompt, exchange, type HttpSettings, notAnApiReply } from '../http/exchange.js';
import { ifSet, OptionalParameters } from '../http/optional-parameters.js';
import type { Model, ModelReply, ModelRequest, Usage } from '../model.js';
import { cutOff, ModelError, overflow, refused } from '../model-error.js';
import { isClosed, systemWithSchema } from '../reply/json-schema.js';

export const tokenCount = z.number().int().min(0).catch(0);

/** Anthropic's usage, which counts cached prompt tokens apart. Undefined where it is absent or all zero. */
export const usageSchema = z
  .object({
    input_tokens: tokenCount,
    cache_read_input_tokens: tokenCount,
    cache_creation_input_tokens: tokenCount,
    output_tokens: tokenCount,
  })
  .transform((usage): Usage | undefined => {
    const inputTokens = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
    return inputTokens > 0 ? { inputTokens, outputTokens: usage.output_tokens } : undefined;
  })
  .optional()
  .catch(undefined);

const messageSchema = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  usage: usageSchema,
});

/** Takes the reply from a message, or throws if it is not a whole answer to the whole prompt. */
export function readMessage(body: unknown, prompt: string, endpoint: Endpoint): ModelReply {
  const message = messageSchema.safeParse(body).data;
  if (!message) throw notAnApiReply(endpoint);
  const { content, usage } = message;
  checkWholePrompt(prompt, usage, endpoint);
  switch (message.stop_reason) {
    case 'max_tokens':
    case 'pause_turn':
      throw cutOff(usage);
    case 'model_context_window_exceeded':
      throw overflow(usage);
    case 'refusal':
      throw refused(usage);
    case 'schema_enforcement_failed':
      throw new ModelError('unreadable', 'The model could not keep to the schema; try another model.', { usage });
    default:
      return { text: content.map((block) => (block.type === 'text' ? (block.text ?? '') : '')).join(''), usage };
  }
}

/** Anthropic's Messages API. */
export function anthropicBackend(settings: HttpSettings): Model['generate'] {
  const { name, config, endpoint } = settings;
  const optional = new OptionalParameters();

  return async (request) => {
    const { fields, degrade } = optional.select({
      format: ifSet(
        /output_config(?!\.effort)|output.format|structured output|schema|grammar/i,
        'format',
        await outputFormat(request),
      ),
      effort: ifSet(/effort|output_config(?!\.)/i, 'effort', claudeEffortOf(config)),
      temperature: ifSet(/temperature/i, 'temperature', config.temperature),
      thinking: ifSet(/thinking/i, 'thinking', config.suppress_thinking ? { type: 'disabled' } : undefined),
    });
    const { format, effort, ...hints } = fields;
    const system = format ? request.system : systemWithSchema(request);
    const parameters: Anthropic.MessageCreateParamsNonStreaming = {
      model: name,
      max_tokens: request.maxOutputTokens,
      system,
      messages: [{ role: 'user', content: request.user }],
      output_config: format || effort ? ({ format, effort } as Anthropic.OutputConfig) : undefined,
      ...hints,
    };
    const body = await exchange(settings, {
      api: 'anthropic',
      path: '/v1/messages',
      body: parameters,
      signal: request.signal,
      degrade,
    });
    return readMessage(body, system + request.user, endpoint);
  };
}

/** The SDK's helper moves the keywords that the API rejects, such as bounds, into descriptions. */
async function outputFormat({ schema }: ModelRequest): Promise<Anthropic.JSONOutputFormat | undefined> {
  if (!isClosed(schema.json)) return undefined;
  const { jsonSchemaOutputFormat } = await import('@anthropic-ai/sdk/helpers/json-schema');
  const format = jsonSchemaOutputFormat({ ...schema.json, type: 'object', title: schema.name });
  return { type: format.type, schema: format.schema };
}
