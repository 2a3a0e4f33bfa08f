import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type ReadYamlOptions, readYamlFile } from '@touchstone/config';
import { type Environment, expandHome, InputError, usablePath } from '@touchstone/host';
import { judgeConfigSchema, ModelConfigError, openChat } from '@touchstone/models';
import { parseLine } from '@touchstone/views';
import { z } from 'zod';

const { endpoint, timeout_s } = judgeConfigSchema.shape;
const name = z.string().trim().min(1);
const count = z.number().int().min(0);
/** For the Python tool's other commands. */
const unused = z.unknown().optional();
const engine = { engine: z.string().optional(), engine_version: z.string().optional() };

export const modelEntrySchema = z.strictObject({
  id: name,
  quant: z.string().default(''),
  label: name.optional(),
  endpoint,
  ...engine,
  reasoning_headroom_tokens: count.default(0),
  extra_body: z
    .record(z.string(), z.unknown())
    .refine((body) => !('messages' in body || 'stream' in body), 'must not set messages or stream')
    .default({}),
  max_tokens_default: unused,
});

const shape = z.strictObject({
  endpoint,
  models: z.array(modelEntrySchema).min(1),
  machine: z.string().default(''),
  output_dir: name.default('./runs'),
  ...engine,
  server_process_match: z.string().default(''),
  power_check: z.boolean().default(true),
  timeout_s,
  max_retries: count.default(2),
  seed: unused,
  temperature: unused,
  runs_per_cell: unused,
  context_buckets: unused,
  scenarios: unused,
  max_tokens: unused,
  vlm: unused,
  embed: unused,
});

export type EvalConfig = z.output<typeof shape>;
export type ModelEntry = EvalConfig['models'][number];
type Endpoint = NonNullable<EvalConfig['endpoint']>;

export interface EvalConfigOptions extends ReadYamlOptions {
  /** A JSON list of models to run in place of the config's. */
  readonly modelsJson?: string;
  readonly env?: Environment;
}

/** An entry's `model` in the rows: its label, else its id, with its quant if another entry would have the same. */
export function nameOf(entry: ModelEntry, entries: readonly ModelEntry[]): string {
  const shared = entries.some((other) => other !== entry && (other.label ?? other.id) === entry.id);
  return entry.label ?? (shared && entry.quant ? `${entry.id}@${entry.quant}` : entry.id);
}

/** A model's endpoint. The config's key goes only to the config's own host. */
export function endpointOf({ endpoint: own }: ModelEntry, { endpoint: shared = {} }: EvalConfig): Endpoint {
  const base_url = own?.base_url ?? shared.base_url;
  const originOf = (url = ''): string | undefined => (URL.canParse(url) ? new URL(url).origin : undefined);
  const inherits = originOf(base_url) === originOf(shared.base_url) && !own?.api_key && !own?.api_key_file;
  return { ...(inherits ? shared : own), base_url };
}

function findKeyFile(endpoint: Endpoint | undefined, folder: string, env?: Environment): void {
  if (!endpoint?.api_key_file || endpoint.api_key_file.startsWith('${')) return;
  const beside = resolve(folder, expandHome(endpoint.api_key_file, env));
  // The Python tool looks in the working directory.
  if (existsSync(beside) || !existsSync(endpoint.api_key_file)) endpoint.api_key_file = beside;
}

type Fault = { readonly path: PropertyKey[]; readonly message: string };

function endpointFault(entry: ModelEntry, index: number, config: EvalConfig, env?: Environment): Fault[] {
  const path = entry.endpoint ? ['models', index, 'endpoint'] : ['endpoint'];
  const endpoint = endpointOf(entry, config);
  if (!endpoint.base_url) {
    return [{ path: [...path, 'base_url'], message: 'is missing; give a URL such as http://localhost:11434/v1' }];
  }
  try {
    openChat({ endpoint }, { env });
    return [];
  } catch (error) {
    if (!(error instanceof ModelConfigError)) throw error;
    const [, field, rest = ''] = /^endpoint\.(\w+) (.*)/.exec(error.message) ?? [];
    return [field ? { path: [...path, field], message: rest } : { path, message: `cannot be used. ${error.message}` }];
  }
}

function findFaults(config: EvalConfig, env?: Environment): Fault[] {
  const names = config.models.map((entry) => nameOf(entry, config.models));
  const faults = config.models.flatMap((entry, index) => {
    const first = names.indexOf(names[index] ?? '');
    const clash = {
      path: ['models', index, entry.label ? 'label' : 'id'],
      message: `gives the same name as models[${first}]; give one of them a label of its own`,
    };
    return [...(first < index ? [clash] : []), ...endpointFault(entry, index, config, env)];
  });
  return [...new Map(faults.map((fault) => [fault.path.join(), fault])).values()];
}

function withModels(config: EvalConfig, json: string, env?: Environment): EvalConfig {
  const { data, error } = shape.shape.models.safeParse(parseLine(json));
  const [fault] = data ? findFaults({ ...config, models: data }, env) : [];
  if (fault) throw new InputError(`--models-json: ${z.core.toDotPath(fault.path)} ${fault.message}.`);
  if (data) return { ...config, models: data };
  const path = error.issues[0]?.path ?? [];
  const where = path.length > 0 ? `, but ${z.core.toDotPath(['models', ...path])} is wrong` : '';
  throw new InputError(`--models-json must be a JSON list such as [{"id": "qwen3:8b", "quant": "Q4"}]${where}.`);
}

/** Reads an eval config and checks its keys, or throws an `InputError` that lists its mistakes by file, line and field. */
export function loadEvalConfig(
  path: string,
  { modelsJson, env, onWarning = () => {} }: EvalConfigOptions = {},
): EvalConfig {
  const schema = shape.superRefine((config, context) => {
    for (const { endpoint } of [config, ...config.models]) findKeyFile(endpoint, dirname(usablePath(path)), env);
    if (modelsJson !== undefined) return;
    for (const fault of findFaults(config, env)) context.addIssue({ code: 'custom', ...fault });
  });
  const config = readYamlFile(path, schema, { onWarning });
  return modelsJson === undefined ? config : withModels(config, modelsJson, env);
}
