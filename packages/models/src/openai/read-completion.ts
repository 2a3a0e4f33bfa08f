import { z } from 'zod';
import type { Endpoint } from '../config/endpoint.js';
import { checkWholePrompt } from '../http/check-whole-prompt.js';
import { notAnApiReply } from '../http/exchange.js';
import type { ModelReply } from '../model.js';
import { cutOff, ModelError, refused } from '../model-error.js';
import { parseJson } from '../reply/reply-text.js';

const optionalText = z.string().optional().catch(undefined);
const tokens = z.number().int().min(0);
const parts = z.array(z.object({ type: z.string(), text: optionalText }));

const usageSchema = z.object({
  usage: z.object({ prompt_tokens: tokens.positive(), completion_tokens: tokens.catch(0) }),
});
const completionSchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: optionalText,
      message: z.object({
        content: z.union([z.string(), parts]).nullish(),
        refusal: optionalText,
        reasoning_content: optionalText,
        reasoning: optionalText,
      }),
    }),
  ),
});

/** Takes the reply from a chat completion, or throws if it is not a whole answer to the whole prompt. */
export function readCompletion(body: unknown, prompt: string, endpoint: Endpoint): ModelReply {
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

  const text = Array.isArray(content)
    ? content.map((part) => (part.type === 'text' ? (part.text ?? '') : '')).join('')
    : (content ?? '');
  if (text.trim() !== '') return { text, usage };
  // LM Studio can file the whole answer under reasoning. JSON amid other thoughts is only a draft.
  const thoughts = reasoning_content || reasoning || '';
  const unfenced = thoughts.trim().replace(/^```(?:json)?|```$/g, '');
  return { text: parseJson(unfenced) === undefined ? '' : unfenced, usage };
}
