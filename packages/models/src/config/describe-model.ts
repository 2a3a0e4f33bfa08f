import { environment } from '@touchstone/host';
import { claudeDestination } from '../claude-cli/claude-destination.js';
import { listPrice, resolveAlias } from '../cost/list-price.js';
import type { Price } from '../model.js';
import { ModelConfigError } from '../model-error.js';
import { resolveAddress } from './endpoint.js';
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
