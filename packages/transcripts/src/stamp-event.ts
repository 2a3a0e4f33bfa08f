import type { SessionEvent } from './events.js';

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
