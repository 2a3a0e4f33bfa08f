import { z } from 'zod';
import type { Endpoint } from '../config/endpoint.js';
import { checkWholePrompt } from '../http/check-whole-prompt.js';
import { notAnApiReply } from '../http/exchange.js';
import type { ModelReply, Usage } from '../model.js';
import { cutOff, ModelError, overflow, refused } from '../model-error.js';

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
