import { type ZodType, z } from 'zod';

const SCORE_TEXT = /^\s*(\d(?:[.,]\d+)?)\s*(?:\/\s*5\s*)?$/;

function roundHalfToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

function numberIn(value: unknown): unknown {
  const digits = typeof value === 'string' ? SCORE_TEXT.exec(value)?.[1] : undefined;
  return digits === undefined ? value : Number(digits.replace(',', '.'));
}

/** Takes the answer out of a list of one, or from under the name of its schema. */
function unwrap(name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Object.keys(value).length !== 1) return value;
  const inner: unknown = Array.isArray(value) ? value[0] : (value as Record<string, unknown>)[name];
  return typeof inner === 'object' ? inner : value;
}

const score = z.preprocess(numberIn, z.number().min(1).max(5)).transform(roundHalfToEven);
const rationale = z.string().trim().catch('');
const redFlag = z.preprocess(
  (value) => (typeof value === 'string' || typeof value === 'number' ? String(value).trim() : value),
  z.union(
    [z.boolean(), z.stringbool({ truthy: ['true', 'yes', 'ja', '1'], falsy: ['false', 'no', 'nein', '0'] })],
    'expected true or false',
  ),
);

const askedRating = z.object({ rationale: z.string(), score: z.number().int().min(1).max(5) });

/** What the judge is asked for. */
export const askedVerdict: ZodType = askedRating.extend({ red_flag: z.boolean() });

/** What is accepted: anything with only one reading. A score out of range or a missing flag has none. */
export const verdictReply = z.preprocess(
  (value) => unwrap('verdict', value),
  z.object({ rationale, score, red_flag: redFlag }),
);

export function askedDimensions(ids: readonly string[]): ZodType {
  return z.object(Object.fromEntries(ids.map((id) => [id, askedRating])));
}

export interface Rating {
  readonly rationale: string;
  readonly score: number;
}

const rating = z.union([z.object({ rationale, score }), score.transform((bare) => ({ rationale: '', score: bare }))]);

/** Reads the dimensions that have a usable score, and leaves out the rest. */
export function dimensionsReply(ids: readonly string[]): ZodType<Map<string, Rating>> {
  const unwrapped = (value: unknown): unknown => unwrap(ids.includes('dimensions') ? '' : 'dimensions', value);
  return z.preprocess(unwrapped, z.record(z.string(), z.unknown())).transform(
    (reply) =>
      new Map(
        ids.flatMap((id) => {
          const { data } = rating.safeParse(reply[id]);
          return data ? [[id, data] as const] : [];
        }),
      ),
  );
}
