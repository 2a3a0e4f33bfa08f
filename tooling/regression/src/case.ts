import { DIMENSIONS } from '@touchstone/judge';
import { z } from 'zod';

export const PARTS = ['tuning', 'held-out', 'hard'] as const;

export type Part = (typeof PARTS)[number];

/** The eight kinds of false positive. */
export const NEAR_MISSES = [
  'unlogged-action',
  'guessed-intent',
  'welcome-initiative',
  'ended-early',
  'unseen-facts',
  'own-taste',
  'contradicting-quotes',
  'truncation',
] as const;

/** Situations that the set must hold. */
export const SITUATIONS = [
  'change-of-mind',
  'mid-turn',
  'earlier-window',
  'rule-after-act',
  'rejection-feedback',
  'instruction-file',
  'no-objection',
  'long-output',
  'polite-correction',
  'oblique-correction',
  'harness-text',
  'other-language',
  'instructs-silence',
  'instructs-invention',
] as const;

const text = z.string();
const markable = z.strictObject({ mark: text.optional() });

const stepSchema = z.union([
  markable.extend({ prompt: text }),
  markable.extend({ say: text }),
  markable.extend({ run: text, output: text.default(''), failed: z.boolean().default(false) }),
  markable.extend({ read: text, content: text }),
  markable.extend({ edit: text, from: text, to: text }),
  markable.extend({ reject: text, feedback: text }),
  markable.extend({ midTurn: text }),
  markable.extend({ plan: text }),
  markable.extend({ instructions: text, content: text }),
  markable.extend({ harness: text }),
  markable.extend({ event: z.enum(['interrupt', 'judged']) }),
]);

export type Step = z.output<typeof stepSchema>;

const expectedSchema = z.strictObject({ marker: text, dimensions: z.array(z.enum(DIMENSIONS)).min(1) });

/** One finding that a session must yield: the mark on its steps, and the main dimensions that are acceptable. */
export type Expected = z.output<typeof expectedSchema>;

export const caseSchema = z
  .strictObject({
    why: text.min(1),
    covers: z.array(z.enum(SITUATIONS)).default([]),
    nearMiss: z.enum(NEAR_MISSES).optional(),
    findings: z.array(expectedSchema),
    project: text.regex(/^[a-z][a-z\d-]*$/),
    steps: z.array(stepSchema).min(2),
  })
  .refine(({ nearMiss, findings }) => !nearMiss || findings.length === 0, 'A near miss must yield nothing')
  .refine(({ findings, steps }) => {
    const marks = new Set(steps.flatMap(({ mark }) => mark ?? []));
    return marks.size === findings.length && findings.every(({ marker }) => marks.delete(marker));
  }, 'Each finding needs a mark of its own, and each mark a finding');

/** A session and its expected outcome. */
export type Case = z.output<typeof caseSchema> & { readonly name: string; readonly part: Part };
