import type { Model } from '../model.js';
import { openAiBackend } from '../openai/openai-backend.js';
import { describeModel } from './describe-model.js';
import { resolveEndpoint } from './endpoint.js';
import type { JudgeConfig, ModelOptions } from './judge-config.js';

/** Makes the model that a config names. It reads the key, and loads no SDK until the first call. */
export function createModel(config: JudgeConfig, { env = process.env }: ModelOptions = {}): Model {
  const { backend, ...description } = describeModel(config, { env });
  return {
    ...description,
    maxRetries: config.max_retries,
    maxOutputTokens: config.max_output_tokens ?? config.max_tokens ?? undefined,
    generate: openAiBackend({ name: description.name, config, env, endpoint: resolveEndpoint('openai', config, env) }),
  };
}
