import type Anthropic from '@anthropic-ai/sdk';
import { claudeEffortOf } from '../config/judge-config.js';
import { exchange, type HttpSettings } from '../http/exchange.js';
import { ifSet, OptionalParameters } from '../http/optional-parameters.js';
import type { Model, ModelRequest } from '../model.js';
import { isClosed, systemWithSchema } from '../reply/json-schema.js';
import { readMessage } from './read-message.js';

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
