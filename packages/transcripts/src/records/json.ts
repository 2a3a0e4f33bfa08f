import { orUndefined } from '@touchstone/host';
export type JsonObject = Readonly<Record<string, unknown>>;

const EMPTY: JsonObject = Object.freeze({});
const ISO_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:?\d\d)$/;
/** The form that agents write. It needs neither parsing nor converting. */
const USUAL_TIME = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

/** Whether a parsed value is an object, and not an array or null. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value if it is an object, else an empty one. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY;
}

/** The objects in an array; none for any other value. */
export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** The value if it is a string, else an empty one. */
export function asText(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

/** The value in UTC if it is an ISO time. Times are not redacted, so nothing else may pass as one. */
export function asTime(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  if (USUAL_TIME.test(value)) return value;
  if (!ISO_TIME.test(value) || Number.isNaN(Date.parse(value))) return undefined;
  return value[10] === 'T' && value.endsWith('Z') ? value : new Date(value).toISOString();
}

/** Parses text that is exactly one JSON object. */
export function parseObject(text: string): JsonObject | undefined {
  if (!text.startsWith('{')) return undefined;
  return orUndefined(() => JSON.parse(text) as JsonObject);
}

/**
 * Parses a line that is nothing but whole objects, end to end. A line with a broken one gives none,
 * because a message nested in the broken record could pass for a record of its own.
 */
export function parseJoined(text: string): JsonObject[] {
  const objects: JsonObject[] = [];
  let start = 0;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === '\\' ? 1 : 0;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) {
      const object = parseObject(text.slice(start, index + 1).trim());
      if (!object) return [];
      objects.push(object);
      start = index + 1;
    }
  }
  return start === text.length ? objects : [];
}
