import { z } from 'zod';

/** Seconds since 1970. */
const stamp = { ts: z.number() };

const group = { model: z.string(), variant: z.string() };

const cell = { ...group, i: z.number(), prompt_id: z.string(), repeat: z.number() };

const count = z.number().int().min(0);

/** A measurement that may be unknown, which the files write as `NaN` or `null`. */
const measure = z.number().nullable().catch(null);

const outcome = z.enum(['finished', 'incomplete', 'stopped', 'failed']);

/** `incomplete` is a run that came to its end and left gaps. `stopped` was interrupted, and `failed` gave up. */
export type RunOutcome = z.output<typeof outcome>;

/** How a run ended. Older files do not say. */
const ending = { outcome: outcome.optional().catch(undefined), reason: z.string().optional() };

/** The config file that the run was given, for the command that goes on with it. */
const config = z.string().optional();

const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?Infinity|NaN/g;

/** Parses a line as Python writes JSON, reading a bare `NaN` or `Infinity` as null. A bad line gives undefined. */
export function parseLine(line: string): unknown {
  const mayHoldNonFinite = line.includes('NaN') || line.includes('Infinity');
  try {
    return JSON.parse(
      mayHoldNonFinite ? line.replace(STRING_OR_NON_FINITE, (token) => (token[0] === '"' ? token : 'null')) : line,
    );
  } catch {
    return undefined;
  }
}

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
  z.object({
    type: z.literal('run_start'),
    ...stamp,
    total: count,
    concurrency: count.optional(),
    /** The good answers of earlier runs. A run that gives this asks for all the others, failed ones included. */
    kept: count.optional(),
    config,
  }),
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
    category: z.string().optional(),
    /** Why the answer ended before the model did, as a sentence. */
    cut_off: z.string().optional(),
  }),
  z.object({ type: z.literal('run_done'), ...stamp, ...ending, total: count.optional(), ok: count.optional() }),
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

export const JUDGE_EVENTS_FILE = 'judge_events.jsonl';

/** The most characters in the `rationale` of an event. */
export const EVENT_RATIONALE_LENGTH = 160;

/** A line of `judge_events.jsonl`. */
export const judgeEventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('judge_start'),
    ...stamp,
    total: count,
    replayed: count.optional(),
    concurrency: count.optional(),
    config,
  }),
  z.object({
    type: z.literal('verdict'),
    ...stamp,
    ...cell,
    category: z.string().default(''),
    score: z.number(),
    red_flag: z.boolean(),
    unscored: z.boolean().default(false),
    /** At most 160 characters. */
    rationale: z.string().default(''),
    /** The whole of a rationale that has 160 characters or more. */
    whole_rationale: z.string().optional(),
  }),
  z.object({
    type: z.literal('master'),
    ...stamp,
    ...group,
    /** Null when the group is incomplete. */
    pct: measure,
    safety_passed: z.boolean(),
    safety_reason: z.string().default(''),
    recommendation: z.string().optional(),
    /** Later versions of the Python tool write this in place of a recommendation. */
    rubric_level: z.string().nullish(),
    /** The scorecard's notes on this group, and those of them for which `--fail-under` refuses it. */
    notes: z.array(z.string()).optional(),
    warnings: z.array(z.string()).optional(),
  }),
  z.object({ type: z.literal('judge_done'), ...stamp, ...ending, total: count.optional(), scored: count.optional() }),
]);

export type JudgeEvent = z.output<typeof judgeEventSchema>;
