import { z } from 'zod';
import type { Usage } from '../model.js';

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
