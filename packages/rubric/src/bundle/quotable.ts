import { z } from 'zod';

const NUMBER = /^\s*-?\d+(?:\.\d+)?(?:e[+-]?\d+)?\s*$/i;

/** Also takes the number in quotes, as an editor or a converter from CSV may leave it. */
export function quotable(schema: z.ZodNumber = z.number()): z.ZodType<number> {
  return z.preprocess((value) => (typeof value === 'string' && NUMBER.test(value) ? Number(value) : value), schema);
}

/** The same for `true` and `false`, in any letter case. */
export const quotableBoolean: z.ZodType<boolean> = z.preprocess((value) => {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
  return word === 'true' || word === 'false' ? word === 'true' : value;
}, z.boolean());
