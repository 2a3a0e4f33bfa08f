import { environment } from '@touchstone/host';
import { anthropicBackend } from '../anthropic/anthropic-backend.js';
import { claudeCliBackend } from '../claude-cli/claude-cli-backend.js';
import { claudeDestination } from '../claude-cli/user-settings.js';
import { listPrice, resolveAlias } from '../cost/list-price.js';
import type { Model, Price } from '../model.js';
import { ModelConfigError } from '../model-error.js';
import { openAiBackend } from '../openai/openai-backend.js';
import { resolveAddress, resolveEndpoint } from './endpoint.js';
import type { Backend, JudgeConfig, ModelOptions } from './judge-config.js';

export interface ModelDescription {
  readonly backend: Backend;
  readonly name: string;
  readonly destination: string;
  readonly price?: Price;
  readonly contextTokens?: number;
}

/** Says what `createModel` would make, without needing a key. */
export function describeModel(config: JudgeConfig, { env = environment() }: ModelOptions = {}): ModelDescription {
  const backend = config.backend ?? (config.endpoint ? 'openai' : 'claude-cli');
  const name = nameOf(backend, config.model);
  return {
    backend,
    name,
    destination: backend === 'claude-cli' ? claudeDestination(env) : resolveAddress(backend, config, env).baseUrl,
    price: config.price ?? listPrice(name),
    contextTokens: config.context_tokens,
  };
}

function nameOf(backend: Backend, model: string | undefined): string {
  if (backend === 'claude-cli') return model ?? 'haiku';
  if (backend === 'anthropic') return resolveAlias(model ?? 'haiku');
  if (model) return model;
  throw new ModelConfigError('The openai backend has no default model; set model in the judge config.');
}

/** Current Claude models think by default, and the thinking counts against the output limit. */
const CLAUDE_THINKING_TOKENS = 8000;

/** Makes the model that a config names. It reads the key, and loads no library until the first call. */
export function createModel(config: JudgeConfig, { env = environment() }: ModelOptions = {}): Model {
  const { backend, name, destination, contextTokens, price } = describeModel(config, { env });
  const settings = { name, config, env };
  // An alias such as `haiku` means different models to different versions of the CLI.
  let priceOfAnswerer: Price | undefined;
  const onAnswerer = (model: string): void => {
    priceOfAnswerer = listPrice(model);
  };
  const httpBackends = { openai: openAiBackend, anthropic: anthropicBackend };
  const thinks = backend !== 'openai' && !config.suppress_thinking && contextTokens === undefined;
  return {
    name,
    destination,
    contextTokens,
    get price() {
      return config.price ?? priceOfAnswerer ?? price;
    },
    builtIn: true,
    maxRetries: config.max_retries,
    maxOutputTokens: config.max_output_tokens ?? config.max_tokens ?? undefined,
    thinkingTokens: thinks ? CLAUDE_THINKING_TOKENS : undefined,
    generate:
      backend === 'claude-cli'
        ? claudeCliBackend(settings, onAnswerer)
        : httpBackends[backend]({ ...settings, endpoint: resolveEndpoint(backend, config, env) }),
  };
}
