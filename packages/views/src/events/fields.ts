import { z } from 'zod';

/** Seconds since 1970. */
export const stamp = { ts: z.number() };

export const group = { model: z.string(), variant: z.string() };

export const cell = { ...group, i: z.number(), prompt_id: z.string(), repeat: z.number() };

export const count = z.number().int().min(0);

/** A measurement that may be unknown, which the files write as `NaN` or `null`. */
export const measure = z.number().nullable().catch(null);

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
