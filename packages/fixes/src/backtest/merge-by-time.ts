import type { SessionEvent } from '@touchstone/transcripts';

/** A log that is being read. `time` is that of its next event, or of its start while it is still unopened. */
interface Strand {
  readonly events: AsyncIterator<SessionEvent>;
  time: number;
  next?: SessionEvent;
}

/**
 * Merges subagents' events into their session's. Each log keeps its own order, and is opened only when its time comes.
 * A subagent may begin with copies of its parent's events, which are left out.
 */
export async function* mergeByTime(
  session: AsyncIterable<SessionEvent>,
  subagents: readonly { readonly startedAt?: string; readonly events: AsyncIterable<SessionEvent> }[],
): AsyncIterable<SessionEvent> {
  if (subagents.length === 0) return yield* session;
  const strands = new Set<Strand>(
    [{ events: session, startedAt: '' }, ...subagents].map(({ events, startedAt = '' }) => ({
      events: events[Symbol.asyncIterator](),
      time: Date.parse(startedAt) || 0,
    })),
  );
  const seen = new Set<string>();
  try {
    while (strands.size > 0) {
      const first = [...strands].reduce((best, one) => (one.time < best.time ? one : best));
      if (first.next && !(first.next.bySubagent && seen.has(first.next.key))) {
        seen.add(first.next.key);
        yield first.next;
      }
      const { done, value } = await first.events.next();
      if (done) strands.delete(first);
      else [first.next, first.time] = [value, Date.parse(value.at ?? '') || first.time];
    }
  } finally {
    for (const { events } of strands) await events.return?.();
  }
}
