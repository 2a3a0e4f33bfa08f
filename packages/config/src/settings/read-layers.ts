import { dirname, resolve } from 'node:path';
import { type Environment, expandHome, InputError } from '@touchstone/host';
import { judgeConfigSchema } from '@touchstone/models';
import { z } from 'zod';
import { type ReadYamlOptions, readYamlFile } from '../yaml/read-yaml-file.js';
import { validate } from '../yaml/validate.js';

const regex = z
  .string()
  .min(1)
  .superRefine((source, context) => {
    try {
      // The redactor reads a leading `(?i)` as a flag, which JavaScript does not.
      new RegExp(source.replace(/^\(\?i\)/, ''));
    } catch (error) {
      // The engine's message quotes the source before its reason, and the source may spell out a secret.
      const reason = (error as Error).message.split(': ').at(-1)?.toLowerCase();
      context.addIssue(`is not a valid JavaScript regular expression (${reason}); correct it`);
    }
  });
const name = z.string().trim().min(1);
const whole = z.number().int();

/** What one source of settings may say. Nothing has a default, so that an unset key leaves a lower layer's value. */
const settingsLayerSchema = z
  .strictObject({
    ...judgeConfigSchema.shape,
    batch_tokens: whole.min(500),
    concurrency: whole.min(1),
    lookback: z.boolean(),
    verify: z.boolean(),
    file_contents: z.boolean(),
    language: z
      .string()
      .trim()
      .regex(/^[\p{L}\p{M} (),_-]{2,40}$/u, 'must name a language, such as German or pt-BR'),
    daily_tokens: whole.min(0),
    lease_seconds: z.number().min(1),
    send_agents: z.array(name),
    exclude_projects: z.array(name),
    exclude_automated: z.boolean(),
    person: name.max(100),
    send_imported: z.boolean(),
    redact: z
      .strictObject({
        patterns: z.array(z.union([regex, z.strictObject({ name: name.optional(), regex })])),
        exceptions: z.array(regex),
      })
      .partial(),
    hook: z.strictObject({ min_unread_bytes: whole.min(0), idle_minutes: z.number().min(0) }).partial(),
  })
  .partial();

export type SettingsLayer = z.output<typeof settingsLayerSchema>;

/** Command-line flags. Leave out, or set to `undefined`, those that were not typed. */
export interface SettingsFlags {
  readonly model?: string;
  readonly batchTokens?: number;
  readonly concurrency?: number;
  readonly lookback?: boolean;
  readonly verify?: boolean;
  readonly excludeAutomated?: boolean;
}

/** Reads a settings file, with the paths in it made independent of the working directory. */
export function readFileLayer(file: string, env: Environment, options: ReadYamlOptions = {}): SettingsLayer {
  const layer = readYamlFile(file, settingsLayerSchema, options);
  const beside = (path: string): string => resolve(dirname(file), expandHome(path, env));
  const nameOrPath = (text: string): string => (/^(?:~|\.\.?)(?:$|[\\/])/.test(text) ? beside(text) : text);
  // A leading variable may stand for an absolute path, and is expanded only when the key is needed.
  if (layer.endpoint?.api_key_file && !layer.endpoint.api_key_file.startsWith('${')) {
    layer.endpoint.api_key_file = beside(layer.endpoint.api_key_file);
  }
  if (layer.claude_path) layer.claude_path = nameOrPath(layer.claude_path);
  if (layer.exclude_projects) layer.exclude_projects = layer.exclude_projects.map(nameOrPath);
  return layer;
}

function given(values: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

function check(values: Record<string, unknown>, nameOf: (key: string) => string): SettingsLayer {
  const result = validate(given(values), settingsLayerSchema);
  if (!result.issues) return result.data;
  throw new InputError(
    result.issues.map(({ path, message }) => `${nameOf(String(path.at(-1)))} ${message}.`).join('\n'),
  );
}

/** Reads the `TOUCHSTONE_` variables. An empty one is unset. */
export function readEnvironmentLayer(env: Environment): SettingsLayer {
  const nameOf = (key: string): string => `TOUCHSTONE_${key.toUpperCase()}`;
  const read = (...keys: string[]): Record<string, unknown> =>
    given(Object.fromEntries(keys.map((key) => [key, env[nameOf(key)]?.trim() || undefined])));
  const values = read('backend', 'model', 'context_tokens', 'batch_tokens', 'concurrency', 'daily_tokens');
  const endpoint = read('base_url', 'api_key');
  return check(Object.keys(endpoint).length > 0 ? { ...values, endpoint } : values, nameOf);
}

/** Holds flags to the same bounds as the files. */
export function readFlagLayer(flags: SettingsFlags): SettingsLayer {
  const { batchTokens, excludeAutomated, model, concurrency, lookback, verify } = flags;
  return check(
    { model, batch_tokens: batchTokens, concurrency, lookback, verify, exclude_automated: excludeAutomated },
    (key) => (key === 'model' ? 'The model flag' : `--${key.replaceAll('_', '-')}`),
  );
}
