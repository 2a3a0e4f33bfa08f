import type { Environment } from '@touchstone/host';
import { type Backend, describeModel, type JudgeConfig, judgeConfigSchema } from '@touchstone/models';

type Key = keyof JudgeConfig;

/** Everything else describes one destination and its model, and stays behind when the destination changes. */
const PORTABLE: readonly Key[] = [
  'max_retries',
  'max_consecutive_failures',
  'timeout_s',
  'call_timeout_s',
  'claude_path',
];
/** Two names for one setting: a layer that gives either replaces both. */
const SYNONYMS: readonly (readonly Key[])[] = [
  ['max_output_tokens', 'max_tokens'],
  ['timeout_s', 'call_timeout_s'],
];

function keep(config: JudgeConfig, wanted: (key: Key) => boolean): JudgeConfig {
  return Object.fromEntries(Object.entries(config).filter(([key]) => wanted(key as Key)));
}

function backendOf(lower: Backend, { backend, endpoint }: JudgeConfig, isFile: boolean): Backend {
  if (backend) return backend;
  // A file describes a whole judge, whereas a variable adjusts the one that is configured.
  if (isFile && endpoint?.base_url) return 'openai';
  // A stray key in the environment must not move the logs to another provider.
  const wantsServer = isFile ? endpoint : endpoint?.base_url;
  return lower === 'claude-cli' && wantsServer ? 'openai' : lower;
}

function sameAddress(lower: JudgeConfig, { endpoint }: JudgeConfig, env: Environment): boolean {
  if (!endpoint?.base_url) return true;
  const destination = (config: JudgeConfig): string => describeModel({ ...config, model: 'any' }, { env }).destination;
  return destination(lower) === destination({ backend: lower.backend, endpoint });
}

/** Lays one layer's judge settings over those merged so far. Keys that are not the judge's are left out. */
export function mergeJudgeConfig(
  lower: JudgeConfig,
  layer: JudgeConfig,
  { isFile, env }: { readonly isFile: boolean; readonly env: Environment },
): JudgeConfig {
  const higher = keep(layer, (key) => key in judgeConfigSchema.shape);
  const before = lower.backend ?? 'claude-cli';
  const backend = backendOf(before, higher, isFile);
  const stays = backend === before && sameAddress(lower, higher, env);
  const replaced = SYNONYMS.filter((keys) => keys.some((key) => key in higher)).flat();
  const inherited = keep(lower, (key) => (stays || PORTABLE.includes(key)) && !replaced.includes(key));
  const merged = { ...inherited, ...higher };

  if (backend === 'claude-cli') return keep(merged, (key) => key !== 'endpoint');
  if (inherited.endpoint && higher.endpoint) {
    // A key file outranks a key, so an inherited one would hide the higher layer's key.
    const hasKey = higher.endpoint.api_key || higher.endpoint.api_key_file;
    const { api_key, api_key_file, ...address } = inherited.endpoint;
    merged.endpoint = { ...(hasKey ? address : inherited.endpoint), ...higher.endpoint };
  }
  return { ...merged, backend };
}
