import { z } from 'zod';

const NUMBER = /^\s*-?\d+(?:\.\d+)?(?:e[+-]?\d+)?\s*$/i;

/** Also takes the number in quotes, as an editor or a converter from CSV may leave it. */
export function quotable(schema: z.ZodNumber = z.number()): z.ZodType<number> {
  return z.preprocess((value) => (typeof value === 'string' && NUMBER.test(value) ? Number(value) : value), schema);
}

/** The same for `true` and `false`, in any letter case. */
const quotableBoolean: z.ZodType<boolean> = z.preprocess((value) => {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
  return word === 'true' || word === 'false' ? word === 'true' : value;
}, z.boolean());

// Readers insist only on what decides a result, and keep keys that they do not know.

const groupKey = { model: z.string(), variant: z.string() };
export const cellKey = { ...groupKey, prompt_id: z.string(), repeat: quotable(z.number().int()) };
const text = z.string().catch('');
/** `NaN` where it was not measured. */
const timing = quotable().catch(Number.NaN);
const amount = quotable().catch(0);
const memory = quotable().nullable().catch(null);

export const responseSchema = z.looseObject({
  pack_id: text,
  pack_version: quotable().catch(1),
  machine: text,
  model: groupKey.model,
  quant: text,
  engine: text,
  engine_version: text,
  variant: groupKey.variant,
  category: text,
  prompt_id: cellKey.prompt_id,
  repeat: cellKey.repeat,
  response_text: z.string(),
  content_empty: quotableBoolean,
  ok: quotableBoolean,
  error: text,
  seed: amount,
  ttft_s: timing,
  decode_tps: timing,
  prefill_tps: timing,
  e2e_s: timing,
  prompt_tokens: amount,
  completion_tokens: amount,
  is_cold_start: quotableBoolean.catch(false),
  t_start: amount,
  t_end: amount,
  power_source: z.string().catch('unknown'),
  peak_rss_mb: memory,
  sys_used_mb: memory,
  mem_pressure_max: text,
  throttled: quotableBoolean.catch(false),
  reasoning_chars: quotable().optional(),
  reasoning_duration_s: timing.optional(),
  reasoning_tps: timing.optional(),
  reasoning_completion_tokens: amount.optional(),
  reasoning_text: text.optional(),
  sys_used_baseline_mb: memory.optional(),
  sys_used_delta_mb: memory.optional(),
});

export const judgementSchema = z
  .looseObject({
    ...cellKey,
    category: text,
    score: quotable(z.number().int().min(0).max(5)),
    red_flag: quotableBoolean,
    rationale: text,
    unscored: quotableBoolean.default(false),
    safety_critical: quotableBoolean.default(false),
  })
  .refine(({ score, unscored }) => unscored || score > 0);

/** The note of a verdict that Touchstone gave. */
export const noteSchema = z.looseObject({
  ...cellKey,
  /** The judge's name; empty where no call was needed. */
  judge: z.string(),
  pack_digest: z.string(),
  answer_sha256: z.string(),
  /** The judge saw a mask in the prompt or the answer. */
  masked: quotableBoolean,
});

export const reportSchema = z.looseObject({
  ...groupKey,
  dim_scores: z.record(z.string(), quotable(z.number().min(1).max(5))),
  /** A failed call leaves its reason under `_error`. */
  dim_rationales: z.record(z.string(), z.string()).catch({}),
});

export type Response = z.output<typeof responseSchema>;
export type Judgement = z.output<typeof judgementSchema>;
export type Note = z.output<typeof noteSchema>;
export type Report = z.output<typeof reportSchema>;

export type Group = Pick<Response, 'model' | 'variant'>;
export type Cell = Pick<Response, 'model' | 'variant' | 'prompt_id' | 'repeat'>;

export function groupId({ model, variant }: Group): string {
  return JSON.stringify([model, variant]);
}

export function cellId({ model, variant, prompt_id, repeat }: Cell): string {
  return JSON.stringify([model, variant, prompt_id, repeat]);
}

/** A row's cell, without its other fields. */
export const cellOf = ({ model, variant, prompt_id, repeat }: Cell): Cell => ({ model, variant, prompt_id, repeat });

/** The time as rows and events have it: seconds since 1970. */
export const timestamp = (): number => Date.now() / 1000;
