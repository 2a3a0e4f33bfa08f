import { z } from 'zod';
import { cell, count, group, measure, stamp } from './fields.js';

export const JUDGE_EVENTS_FILE = 'judge_events.jsonl';

/** A line of `judge_events.jsonl`. */
export const judgeEventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('judge_start'),
    ...stamp,
    total: count,
    replayed: count.optional(),
    concurrency: count.optional(),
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
  }),
  z.object({ type: z.literal('judge_done'), ...stamp, total: count.optional(), scored: count.optional() }),
]);

export type JudgeEvent = z.output<typeof judgeEventSchema>;
