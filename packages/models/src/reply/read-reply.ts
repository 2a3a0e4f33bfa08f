import type { Redactor } from '@touchstone/redact';
import type { ZodType } from 'zod';
import { ModelError } from '../model-error.js';
import { findJson } from './find-json.js';
import type { JsonSchema } from './json-schema.js';
import { MAX_REPLY_BYTES, replyTooLarge } from './reply-text.js';

export interface ReplyReader<T> {
  readonly schema: ZodType<T>;
  /** A further check on the reply. A returned string is the reason that it is unreadable. */
  readonly validate?: (value: T) => string | undefined;
  readonly redactor: Redactor;
}

const MAX_DEPTH = 64;

/** The answer in a reply, with every string masked. Throws a `ModelError` if there is none. */
export function redactedJson(text: string, asked: JsonSchema, redactor: Redactor): unknown {
  if (Buffer.byteLength(text) > MAX_REPLY_BYTES) throw replyTooLarge();
  const found = findJson(text, Object.keys(asked.properties ?? {}));
  if ('problem' in found) throw unreadable(found.problem);
  return redactStrings(found.value, redactor, JSON.stringify(asked));
}

/** Turns a reply into a redacted, validated value, or throws a `ModelError`. */
export function readReply<T>(text: string, asked: JsonSchema, { schema, validate, redactor }: ReplyReader<T>): T {
  const parsed = schema.safeParse(redactedJson(text, asked, redactor));
  if (!parsed.success) {
    const issues = parsed.error.issues.slice(0, 3);
    throw unreadable(issues.map(({ path, message }) => `${path.join('.') || 'top level'}: ${message}`).join('; '));
  }
  const reason = validate?.(parsed.data);
  if (reason !== undefined) throw unreadable(reason);
  return parsed.data;
}

function unreadable(reason: string): ModelError {
  const message = `The model's reply could not be read (${reason}); try a stronger model if this keeps happening.`;
  return new ModelError('unreadable', message);
}

/** Redacts after decoding, so that no JSON escape hides a secret. Keys that the schema names are ours, and stay. */
function redactStrings(root: unknown, redactor: Redactor, schemaText: string): unknown {
  const redactKey = (key: string): string => (schemaText.includes(`"${key}":`) ? key : redactor.redact(key));
  const visit = (value: unknown, depth: number): unknown => {
    if (typeof value === 'string') return redactor.redact(value);
    if (typeof value !== 'object' || value === null) return value;
    if (depth > MAX_DEPTH) throw unreadable('it is nested too deeply');
    if (Array.isArray(value)) return value.map((item) => visit(item, depth + 1));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [redactKey(key), visit(item, depth + 1)]));
  };
  return visit(root, 0);
}
