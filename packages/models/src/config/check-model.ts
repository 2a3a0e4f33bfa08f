import { environment } from '@touchstone/host';
import { z } from 'zod';
import { claudeVersion } from '../claude-cli/claude-cli-backend.js';
import { exchange, type HttpSettings } from '../http/exchange.js';
import { isModelError, ModelConfigError } from '../model-error.js';
import { describeModel } from './create-model.js';
import { type HttpBackend, resolveEndpoint } from './endpoint.js';
import type { JudgeConfig, ModelOptions } from './judge-config.js';

export interface ModelCheck {
  readonly ok: boolean;
  readonly message: string;
}

const CHECK_TIMEOUT_S = 20;

const listingSchema = z.object({ data: z.array(z.object({ id: z.string() })).min(1) });

/** Checks what can be checked for free: that `claude` runs, or that there is a key and the endpoint answers. */
export async function checkModel(config: JudgeConfig, { env = environment() }: ModelOptions = {}): Promise<ModelCheck> {
  try {
    const { backend, name, destination } = describeModel(config, { env });
    const settings = {
      name,
      env,
      config: { ...config, timeout_s: Math.min(config.timeout_s ?? Infinity, CHECK_TIMEOUT_S) },
    };
    const message =
      backend === 'claude-cli'
        ? `claude ${await claudeVersion(settings)} is installed; ${name} is reached at ${destination}.`
        : await checkEndpoint(backend, { ...settings, endpoint: resolveEndpoint(backend, config, env) });
    return { ok: true, message };
  } catch (error) {
    if (isModelError(error) || error instanceof ModelConfigError) return { ok: false, message: error.message };
    throw error;
  }
}

async function checkEndpoint(backend: HttpBackend, settings: HttpSettings): Promise<string> {
  const { name, endpoint } = settings;
  let listing: unknown;
  try {
    listing = await exchange(settings, {
      api: backend,
      path: backend === 'openai' ? '/models' : '/v1/models?limit=1000',
    });
  } catch (error) {
    // Not every compatible server has a list of models.
    if (!isModelError(error) || !/\(HTTP (?:404|405|501)\)/.test(error.message)) throw error;
    return `The server at ${endpoint.baseUrl} answers but lists no models, so the path, the key and ${name} are unchecked.`;
  }
  // Servers that hold one model take any name, and lists leave out aliases, so a missing name is only a hint.
  const ids = listingSchema.safeParse(listing).data?.data.map(({ id }) => id);
  const unlisted = ids && !ids.some((id) => id.includes(name));
  return `The server at ${endpoint.baseUrl} answers${unlisted ? `, but does not list ${name}; check the model's name` : ''}.`;
}
