import { readFileSync } from 'node:fs';
import { decodeText, type Environment, environment, expandHome } from '@touchstone/host';
import { ModelConfigError } from '../model-error.js';
import type { Backend, JudgeConfig } from './judge-config.js';

export type HttpBackend = Exclude<Backend, 'claude-cli'>;

export interface Address {
  /** The API root to which that backend adds its paths, with no query. */
  readonly baseUrl: string;
  readonly query: Record<string, string>;
  /** It is the provider's own host. */
  readonly official: boolean;
}

export interface Endpoint extends Address {
  readonly key: string;
}

/** Local servers take any key, and some insist on one. */
const NO_KEY = 'not-needed';

const VARIABLE = /\$\{(\w+)\}/g;

const PROVIDERS = {
  openai: { origin: 'https://api.openai.com', urlVariable: 'OPENAI_BASE_URL', keyVariable: 'OPENAI_API_KEY' },
  anthropic: {
    origin: 'https://api.anthropic.com',
    urlVariable: 'ANTHROPIC_BASE_URL',
    keyVariable: 'ANTHROPIC_API_KEY',
  },
} as const;

/** Where requests go: `endpoint.base_url`, else the provider's variable, else the provider. */
export function resolveAddress(backend: HttpBackend, config: JudgeConfig, env: Environment): Address {
  const { origin, urlVariable } = PROVIDERS[backend];
  const given = config.endpoint?.base_url;
  const source = given ? 'endpoint.base_url' : urlVariable;
  const text = given || env[urlVariable] || origin;
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new ModelConfigError(`${source} must be a URL that starts with http:// or https://.`);
  }
  const url = new URL(text);
  if (url.username || url.password) {
    throw new ModelConfigError(`${source} holds a user name or password; put the key in endpoint.api_key instead.`);
  }
  const path = url.pathname.replace(/\/+$/, '').replace(/\/V1$/, '/v1');
  return {
    baseUrl: url.origin + (backend === 'openai' ? openAiRoot(path) : path.replace(/\/v1(?:\/messages)?$/, '')),
    query: Object.fromEntries(url.searchParams),
    official: url.origin === origin,
  };
}

/** A path with no version gets `/v1`, unless it is spelt out in full. */
function openAiRoot(path: string): string {
  const root = path.replace(/\/chat\/completions$/, '');
  return root !== path || /\/v\d/.test(path) ? root : `${root}/v1`;
}

/** The address and its key. A key from the environment goes only to the host that the environment means it for. */
export function resolveEndpoint(backend: HttpBackend, config: JudgeConfig, env: Environment): Endpoint {
  const address = resolveAddress(backend, config, env);
  const { urlVariable, keyVariable } = PROVIDERS[backend];
  const ambientUrl = env[urlVariable] ?? '';
  const paired = URL.canParse(ambientUrl) && new URL(ambientUrl).origin === new URL(address.baseUrl).origin;
  const key = configuredKey(config, env) || (address.official || paired ? env[keyVariable]?.trim() : undefined);
  if (!key && address.official) {
    throw new ModelConfigError(`There is no key for ${address.baseUrl}; set ${keyVariable} or endpoint.api_key.`);
  }
  if (key && /[^ -~]/.test(key)) {
    throw new ModelConfigError('The API key holds a line break or a character that is not ASCII; copy it again.');
  }
  return { ...address, key: key || NO_KEY };
}

export interface KeySources {
  readonly file?: string;
  /** Those in the file's path, or else in the key. */
  readonly variables: readonly string[];
}

/** What a config's own key depends on outside the config. It reads no key. */
export function keySources({ endpoint }: JudgeConfig, env: Environment = environment()): KeySources {
  const file = endpoint?.api_key_file;
  const variables = Array.from((file || endpoint?.api_key || '').matchAll(VARIABLE), ([, name = '']) => name);
  return file ? { file: expandHome(expand(file, 'api_key_file', env), env), variables } : { variables };
}

function configuredKey({ endpoint }: JudgeConfig, env: Environment): string | undefined {
  if (endpoint?.api_key_file) return readKeyFile(expand(endpoint.api_key_file, 'api_key_file', env), env);
  return endpoint?.api_key ? expand(endpoint.api_key, 'api_key', env) : undefined;
}

function expand(text: string, field: string, env: Environment): string {
  return text.replace(VARIABLE, (_, variable: string) => {
    const value = env[variable]?.trim();
    if (value) return value;
    throw new ModelConfigError(`endpoint.${field} needs the environment variable ${variable}; set it and try again.`);
  });
}

function readKeyFile(path: string, env: Environment): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(expandHome(path, env));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new ModelConfigError(`The key file ${path} cannot be read (${code}); check endpoint.api_key_file.`);
  }
  const key = decodeText(bytes).trim();
  if (!key) throw new ModelConfigError(`The key file ${path} is empty; put the key in it.`);
  return key;
}
