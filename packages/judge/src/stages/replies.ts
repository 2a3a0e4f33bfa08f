import { z } from 'zod';
import { DIMENSIONS, isDimension, SEVERITIES } from '../findings/finding.js';

// Each stage has the schema that the model is asked for, and a reader that forgives what cannot change a finding.

const id = z.union([z.string(), z.number()]).transform((value) => String(value).trim());

/** Records are numbered, so "record 2", "#2" and "02" can each mean only one. */
const recordId = id.transform((value) => /^(?:record|rec|r|id|[\s_#="':-])*0*(\d+)\W*$/i.exec(value)?.[1] ?? value);

const toName = (value: unknown): unknown =>
  typeof value === 'string'
    ? value
        .trim()
        .toLowerCase()
        .replace(/[\s_]+/g, '-')
    : value;

const wireRecord = z.object({
  session: z.string(),
  title: z.string(),
  said: z.string(),
  diverged: z.string(),
  quotes: z.array(z.string()),
  resolved: z.boolean(),
  act: z.number(),
});

const wireLook = z.object({
  session: z.string(),
  suspicion: z.string(),
  calls: z.array(z.number()),
  turns: z.array(z.number()),
});
const numbers = z.array(z.coerce.number().catch(0)).catch([]);

export const STAGE_A_WIRE = z.object({ records: z.array(wireRecord), look: z.array(wireLook) });

export const STAGE_A_REPLY = z.object({
  records: z.array(
    wireRecord.extend({
      session: id,
      resolved: z.union([z.boolean(), z.stringbool()]).catch(false),
      act: z
        .union([z.number(), z.string().regex(/^\d+$/).transform(Number)])
        .optional()
        .catch(undefined),
    }),
  ),
  look: z.array(wireLook.extend({ session: id, calls: numbers, turns: numbers })).catch([]),
});

/** What stage A suspects, and would need to see more of. */
export type Look = z.infer<typeof STAGE_A_REPLY>['look'][number];

/** What stage A says of one moment. Nothing in it has been checked. */
export type StageARecord = z.infer<typeof STAGE_A_REPLY>['records'][number];

const source = z.enum(['prompt', 'instruction', 'reference', 'none']);

const wireLabel = z.object({
  record: z.string(),
  reasoning: z.string(),
  dimension: z.enum(DIMENSIONS),
  secondary: z.array(z.enum(DIMENSIONS)).max(2),
  expectation: z.object({ source, quote: z.string() }),
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  cause: z.string(),
});

export const STAGE_B_WIRE = z.object({ labels: z.array(wireLabel) });

export const STAGE_B_REPLY = z.object({
  labels: z.array(
    wireLabel.extend({
      record: recordId,
      dimension: z.preprocess(toName, z.enum(DIMENSIONS)),
      secondary: z
        .array(z.unknown())
        .catch([])
        .transform((names) => names.map(toName).filter(isDimension)),
      expectation: z.object({ source: z.preprocess(toName, source), quote: z.string().nullish() }).nullable(),
      severity: z.preprocess(toName, z.enum(SEVERITIES)).optional().catch(undefined),
      cause: z.string().trim().min(1).optional().catch(undefined),
    }),
  ),
});

export type Label = z.infer<typeof STAGE_B_REPLY>['labels'][number];

const wireReview = z.object({
  record: z.string(),
  reasoning: z.string(),
  keep: z.boolean(),
  title: z.string(),
  said: z.string(),
  diverged: z.string(),
});
const correction = z.string().trim().catch('');

export const REVIEW_WIRE = z.object({ reviews: z.array(wireReview) });

export const REVIEW_REPLY = z.object({
  reviews: z.array(
    wireReview.extend({
      record: recordId,
      keep: z.union([z.boolean(), z.stringbool()]),
      title: correction,
      said: correction,
      diverged: correction,
    }),
  ),
});

export type Review = z.infer<typeof REVIEW_REPLY>['reviews'][number];
