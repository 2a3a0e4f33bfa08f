import { readYamlFile } from '@touchstone/config';
import { z } from 'zod';
import { alternativesOf, regexOf } from '../evaluate/match.js';
import { ACTIONS, type Check, describeCheck, EVENTS } from './check.js';
import { STEP, STEP_HELP } from './examples.js';

const MOST = { checks: 500, text: 2000 };

const isEmpty = (value: unknown): boolean =>
  value === null || value === '' || (Array.isArray(value) && value.every(isEmpty));

/** A field that is null or empty sets no condition. */
const withoutEmpty = (value: unknown): unknown =>
  typeof value === 'object' && value && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).filter(([, one]) => !isEmpty(one)))
    : value;

/** One entry may stand for a list of one. */
function listOf<Entry extends z.ZodType>(entry: Entry): z.ZodType<z.output<Entry>[]> {
  return z.preprocess((value) => [value].flat().filter((one) => !isEmpty(one)), z.array(entry));
}

const text = z.string().max(MOST.text);

const regex = text.superRefine((source, context) => {
  try {
    regexOf(source);
  } catch (error) {
    const reason = /\(\?<?[=!]|\\[1-9]/.test(source)
      ? 'lookarounds and backreferences cannot be matched in linear time, so use unless_contains or without'
      : (error as Error).message.replace(/^error parsing regexp: |: `.*/gs, '');
    context.addIssue({ code: 'custom', message: `is not a valid regular expression: ${reason}` });
  }
});

const run = text.refine(
  (given) => alternativesOf(given).every(Boolean),
  'must be one command, or several that " || " separates; give each further one an entry of its own',
);

const pattern = z
  .preprocess(
    (value) => (typeof value === 'string' ? { run: value } : withoutEmpty(value)),
    z.strictObject({ run, with: regex.optional(), without: regex.optional() }),
  )
  .transform((one) => (one.with || one.without ? one : one.run));

const examples = listOf(listOf(text.regex(STEP, `must start with ${STEP_HELP}, and a space`)));

const CONDITIONS = ['command', 'path', 'branch', 'contains', 'removes', 'after_edit', 'unless_ran'] as const;

export const checkSchema: z.ZodType<Check> = z.preprocess(
  withoutEmpty,
  z
    .strictObject({
      id: z.string().regex(/^\w[\w.-]{0,79}$/, 'must be up to 80 letters, digits, dots and dashes'),
      on: z.enum(EVENTS),
      command: listOf(pattern).optional(),
      except: listOf(pattern).optional(),
      path: listOf(text).optional(),
      branch: listOf(text).optional(),
      contains: regex.optional(),
      unless_contains: regex.optional(),
      removes: regex.optional(),
      after_edit: listOf(text).optional(),
      unless_ran: listOf(pattern).optional(),
      failed_if: regex.optional(),
      action: z.enum(ACTIONS).default('block'),
      message: text.optional(),
      enabled: z.boolean().optional(),
      fires_on: examples.optional(),
      quiet_on: examples.optional(),
    })
    .superRefine((check, context) => {
      const refuse = (path: string[], message: string): void => context.addIssue({ code: 'custom', path, message });
      if (!CONDITIONS.some((field) => check[field]))
        refuse([], `has no condition, so it would always fire; give it one of ${CONDITIONS.join(', ')}`);
      for (const field of check.on === 'stop' ? (['command', 'except', 'path'] as const) : [])
        if (check[field]) refuse([field], 'means nothing at the end of a turn; use after_edit or unless_ran');
      if (check.removes && check.on !== 'edit') refuse(['removes'], 'needs "on: edit"');
    })
    .transform((check) => ({
      ...check,
      message: check.message ?? `A check of this project applies: ${describeCheck(check)}.`,
    })),
);

export const checksFileSchema = z.strictObject({
  checks: z
    .preprocess((value) => value ?? [], z.array(checkSchema).max(MOST.checks))
    .superRefine((checks, context) => {
      for (const [index, { id }] of checks.entries())
        if (checks.findIndex((one) => one.id === id) < index)
          context.addIssue({
            code: 'custom',
            path: [index, 'id'],
            message: 'is given to an earlier check too; change one',
          });
    }),
});

/** Reads a file of checks, or throws an error that names the lines at fault. */
export function readChecksFile(path: string): Check[] {
  return readYamlFile(path, checksFileSchema).checks;
}
