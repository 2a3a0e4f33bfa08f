import { hash } from 'node:crypto';
import type { SessionEvent } from '../events.js';

/** A 64-bit hash of the parts, as 16 hex digits. */
export function digest(...parts: readonly (string | number)[]): string {
  return hash('sha256', parts.join('\0'), 'hex').slice(0, 16);
}

/** An id from a log as it stands, or its hash where it could carry markup or a secret. */
export function safeId(id: string, redact: (text: string) => string): string {
  return /^[\w.-]{1,128}$/.test(id) && redact(id) === id ? id : digest(id);
}

type Without<Event> = Event extends SessionEvent ? Omit<Event, 'key' | 'at'> : never;

/** An event before it has its key and time. */
export type EventBody = Without<SessionEvent>;

/** Completes the body itself, since copying objects of so many shapes is slow. */
export function stampEvent(body: EventBody, key: string, at: string | undefined): SessionEvent {
  const event = body as EventBody & { key: string; at?: string };
  event.key = key;
  if (at) event.at = at;
  return event;
}
