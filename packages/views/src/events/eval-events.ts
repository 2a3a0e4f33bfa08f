import { z } from 'zod';
import { cell, count, measure, stamp } from './fields.js';

export const EVAL_EVENTS_FILE = 'events.jsonl';
export const RESOURCES_FILE = 'resources.jsonl';

const preflightResult = z.object({
  model: z.string(),
  /** `ok`, `reasoning_only`, `empty` or `error`. */
  status: z.string(),
  text_chars: count.default(0),
  reasoning_chars: count.default(0),
  detail: z.string().default(''),
});

/** A line of `events.jsonl`. */
export const evalEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('preflight'), ...stamp, results: z.array(preflightResult) }),
  z.object({ type: z.literal('run_start'), ...stamp, total: count, concurrency: count.optional() }),
  z.object({ type: z.literal('cell_start'), ...stamp, ...cell, category: z.string().default('') }),
  z.object({
    type: z.literal('cell_done'),
    ...stamp,
    ...cell,
    ok: z.boolean(),
    ttft_s: measure,
    e2e_s: measure,
    decode_tps: measure,
    completion_tokens: measure,
    content_empty: z.boolean().default(false),
    error: z.string().default(''),
    reasoning_chars: count.default(0),
  }),
  z.object({ type: z.literal('run_done'), ...stamp, total: count.optional(), ok: count.optional() }),
]);

export type EvalEvent = z.output<typeof evalEventSchema>;

/** A line of `resources.jsonl`. */
export const resourceSampleSchema = z.object({
  ...stamp,
  sys_used_mb: measure,
  sys_available_mb: measure,
  swap_used_mb: measure,
  server_rss_mb: measure,
  /** `normal`, `warn`, `critical` or `unknown`. */
  mem_pressure_level: z.string().default('unknown'),
  throttled: z.boolean().default(false),
  cpu_pct: measure,
  baseline: z.boolean().default(false),
});

export type ResourceSample = z.output<typeof resourceSampleSchema>;
