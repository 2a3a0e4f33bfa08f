import { isDeepStrictEqual } from 'node:util';
import { type Environment, InputError } from '@touchstone/host';
import { type Chat, openChat } from '@touchstone/models';
import { createRedactor } from '@touchstone/redact';
import type { Manifest } from '../bundle/manifest.js';
import { type EvalConfig, endpointOf, type ModelEntry, modelEntrySchema, nameOf } from './eval-config.js';

/** A model under test. */
export interface Candidate {
  /** Its `model` in the rows. */
  readonly name: string;
  readonly entry: ModelEntry;
  readonly engine: string;
  readonly engineVersion: string;
  readonly chat: Chat;
}

type Recorded = NonNullable<Manifest['models']>[number];

const ENGINES: Record<string, string> = { 1234: 'lm-studio', 8000: 'mlx', 8080: 'mlx' };
const SECRET_FIELD = /(?:key|token|secret|password|authori[sz]ation|credentials?|headers)$/i;

function connect(name: string, entry: ModelEntry, config: EvalConfig, env?: Environment): Candidate {
  const endpoint = endpointOf(entry, config);
  if (!endpoint.base_url) throw new InputError(`The config has no endpoint for ${name}; add that model to it.`);
  const described = endpoint.base_url === (config.endpoint?.base_url ?? endpoint.base_url) ? config : entry;
  return {
    name,
    entry,
    engine: entry.engine || described.engine || ENGINES[new URL(endpoint.base_url).port] || 'openai-compat',
    engineVersion: entry.engine_version || described.engine_version || 'unknown',
    chat: openChat({ endpoint, timeout_s: config.timeout_s }, { env }),
  };
}

export function configuredCandidates(config: EvalConfig, env?: Environment): Candidate[] {
  return config.models.map((entry) => connect(nameOf(entry, config.models), entry, config, env));
}

/** Warns of entries that would show one model under two quants, since the server is never told the quant. */
export function warnOfTwins(
  candidates: readonly Candidate[],
  config: EvalConfig,
  warn: (message: string) => void,
): void {
  const seen = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const { name, entry } = candidate;
    const request = JSON.stringify([endpointOf(entry, config).base_url, entry.id, entry.extra_body]);
    const twin = seen.get(request);
    if (twin && twin.entry.quant !== entry.quant) {
      warn(
        `${twin.name} and ${name} ask one server for the same model; give each quantisation its own id or endpoint.`,
      );
    }
    seen.set(request, candidate);
  }
}

/** A candidate as `bundle.json` records it: with no address, and with no field of `extra_body` that may hold a key. */
export function recordOf({ name, entry, chat }: Candidate): Recorded {
  const { id, quant, reasoning_headroom_tokens: headroom } = entry;
  const isSecret = (field: string, value: unknown): boolean =>
    (SECRET_FIELD.test(field) && typeof value !== 'number' && typeof value !== 'boolean') ||
    (typeof value === 'string' && createRedactor().redact(chat.withoutKey(value)) !== value);
  const body = JSON.parse(
    JSON.stringify(entry.extra_body, (field, value) => (isSecret(field, value) ? undefined : value)),
  );
  return {
    id,
    quant,
    ...(name !== id && { label: name }),
    ...(Object.keys(body).length > 0 && { extra_body: body }),
    ...(headroom > 0 && { reasoning_headroom_tokens: headroom }),
    ...(entry.endpoint?.base_url && { own_endpoint: true }),
  };
}

function settingsOf({ id, quant, extra_body, reasoning_headroom_tokens }: Recorded): ModelEntry {
  const { data } = modelEntrySchema.safeParse({
    id,
    quant,
    extra_body: extra_body ?? undefined,
    reasoning_headroom_tokens,
  });
  if (!data) throw new InputError(`bundle.json has a model, ${id}, with a setting of the wrong type; mend it.`);
  return data;
}

/** The models that a bundle was begun with, as they were then. The config supplies their addresses and keys. */
export function resumedCandidates(
  records: readonly Recorded[],
  config: EvalConfig,
  { env, warn }: { env?: Environment; warn: (message: string) => void },
): Candidate[] {
  const configured = configuredCandidates(config, env);
  const unmatched = new Set(configured);
  // Where two quantisations share a name, the rows that count are those of the last.
  const byName = new Map(records.map((record) => [record.label ?? record.id, record]));
  const resumed = [...byName].map(([name, record]) => {
    const begun = settingsOf(record);
    const match =
      configured.find((one) => one.name === name) ??
      configured.find((one) => !byName.has(one.name) && one.entry.id === begun.id && one.entry.quant === begun.quant);
    if (!match) {
      if (!record.own_endpoint) return connect(name, begun, config, env);
      throw new InputError(`The bundle's model ${name} had an endpoint of its own; add that model to the config.`);
    }
    unmatched.delete(match);
    // The Python tool does not record the headroom.
    if (!('reasoning_headroom_tokens' in record))
      begun.reasoning_headroom_tokens = match.entry.reasoning_headroom_tokens;
    if (isDeepStrictEqual(begun, settingsOf(recordOf(match)))) return { ...match, name };
    warn(
      `The config's settings for ${name} have changed. It continues as bundle.json has it; start a new run to change them.`,
    );
    return { ...match, name, entry: { ...match.entry, ...begun } };
  });
  for (const { name } of unmatched) warn(`${name} is not one of this bundle's models, so it is not run.`);
  return resumed;
}
