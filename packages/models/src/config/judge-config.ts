import type { Environment } from '@touchstone/host';
import { type ZodType, z } from 'zod';

const isHttpUrl = (text: string): boolean => URL.canParse(text) && /^https?:$/.test(new URL(text).protocol);

/** YAML and environment variables often give a number as text. An empty string is not zero. */
function quotable(schema: z.ZodNumber): ZodType<number> {
  return z.preprocess((value) => (typeof value === 'string' && value.trim() !== '' ? Number(value) : value), schema);
}

const text = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string().trim());
const name = text.pipe(z.string().min(1, 'must not be empty'));
const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false');
const count = quotable(z.number().int().min(0));
const tokens = quotable(z.number().int().positive());
const dollars = quotable(z.number().min(0));
// A timer cannot run for longer than 2^31 ms.
const seconds = quotable(z.number().positive().max(2_000_000));

/** The judge's settings. Every key is optional and no default is filled in, so that layers can be merged. */
export const judgeConfigSchema = z
  .strictObject({
    backend: z.enum(['claude-cli', 'openai', 'anthropic']),
    model: name,
    endpoint: z
      .strictObject({
        base_url: z.string().trim().refine(isHttpUrl, 'must be a URL that starts with http:// or https://'),
        api_key: text.nullable(),
        api_key_file: text.nullable(),
      })
      .partial(),
    max_retries: count,
    context_tokens: tokens,
    max_output_tokens: tokens.nullable(),
    timeout_s: seconds,
    temperature: quotable(z.number().min(0).max(2)).nullable(),
    suppress_thinking: flag,
    reasoning_effort: z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']),
    /** Dollars for a million tokens. */
    price: z.strictObject({ input: dollars, output: dollars }),
    claude_path: name,
    /** The Python tool's name for `max_output_tokens`. */
    max_tokens: tokens.nullable(),
    /** The Python tool's name for `timeout_s`. */
    call_timeout_s: seconds,
    /** For the caller that runs many calls: this many failures in a row stop the run, and 0 never does. */
    max_consecutive_failures: count,
  })
  .partial();

export type JudgeConfig = z.output<typeof judgeConfigSchema>;

export type Backend = NonNullable<JudgeConfig['backend']>;

export interface ModelOptions {
  /** The default is the process's own. */
  readonly env?: Environment;
}

/** What every backend is made from. */
export interface BackendSettings {
  readonly name: string;
  readonly config: JudgeConfig;
  readonly env: Environment;
}

/** Half an hour, since a large prompt can keep a local model busy for many minutes. */
const DEFAULT_TIMEOUT_S = 1800;

export function timeoutMsOf(config: JudgeConfig, defaultSeconds: number = DEFAULT_TIMEOUT_S): number {
  return Math.ceil((config.timeout_s ?? config.call_timeout_s ?? defaultSeconds) * 1000);
}

/** Claude's scale of effort starts at `low`. */
export function claudeEffortOf({ reasoning_effort: effort }: JudgeConfig): string | undefined {
  return effort === 'none' || effort === 'minimal' ? 'low' : effort;
}
