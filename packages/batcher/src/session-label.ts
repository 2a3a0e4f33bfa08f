import { createHash } from 'node:crypto';
import type { Redactor } from '@touchstone/redact';

/** A session's id as it may be sent and stored. An id comes from the log, so an odd one is replaced by its hash. */
export function sessionLabel(id: string, redactor: Redactor): string {
  if (/^[\w.-]{1,64}$/.test(id) && redactor.redact(id) === id) return id;
  return `s-${createHash('sha256').update(id).digest('hex').slice(0, 16)}`;
}
