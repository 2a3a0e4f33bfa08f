import { z } from 'zod';

/** Seconds since 1970. */
export const stamp = { ts: z.number() };

export const group = { model: z.string(), variant: z.string() };

export const cell = { ...group, i: z.number(), prompt_id: z.string(), repeat: z.number() };

export const count = z.number().int().min(0);

/** A measurement that may be unknown, which the files write as `NaN` or `null`. */
export const measure = z.number().nullable().catch(null);
