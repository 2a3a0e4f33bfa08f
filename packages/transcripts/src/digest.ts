import { hash } from 'node:crypto';

/** A 64-bit hash of the parts, as 16 hex digits. */
export function digest(...parts: readonly (string | number)[]): string {
  return hash('sha256', parts.join('\0'), 'hex').slice(0, 16);
}

/** An id from a log as it stands, or its hash where it could carry markup or a secret. */
export function safeId(id: string, redact: (text: string) => string): string {
  return /^[\w.-]{1,128}$/.test(id) && redact(id) === id ? id : digest(id);
}
