import { asText, asTime, type JsonObject } from '../../records/json.js';

const ROLES = new Set(['system', 'developer', 'user', 'assistant', 'tool', 'function']);
const LOCAL_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?$/;
/** As seconds this is the year 5138, and as milliseconds 1973. */
const FIRST_MILLISECONDS = 1e11;

/** The role of a record that is a message. */
export function roleOf(record: JsonObject): string | undefined {
  const role = asText(record.role).trim().toLowerCase();
  const hasBody = 'content' in record || 'tool_calls' in record || 'function_call' in record;
  return ROLES.has(role) && hasBody ? role : undefined;
}

/** The session that a line names, or an empty string. */
export function sessionOf({ session }: JsonObject): string {
  return typeof session === 'number' ? String(session) : asText(session);
}

/** A line's time: ISO, which is local if it names no zone, or seconds or milliseconds since 1970. */
export function timeOf({ timestamp }: JsonObject): string | undefined {
  let time = Number.NaN;
  if (typeof timestamp === 'number') time = timestamp < FIRST_MILLISECONDS ? timestamp * 1000 : timestamp;
  else if (LOCAL_TIME.test(asText(timestamp))) time = Date.parse(asText(timestamp));
  return asTime(new Date(time).toJSON() ?? timestamp);
}
