import { isOwnFault } from '@touchstone/host';
import type { Redactor } from '@touchstone/redact';
import { peekLog, readLog } from '@touchstone/transcripts';

/**
 * The keys of a log's own events, by which copies of them are known in a fork. No text is kept. Undefined if the log
 * cannot be read.
 */
export async function eventKeys(path: string, redactor: Redactor, signal?: AbortSignal): Promise<string[] | undefined> {
  const keys: string[] = [];
  try {
    const info = await peekLog(path);
    for await (const { lines } of info ? readLog(info, { redactor, signal }) : []) {
      for (const { events } of lines) for (const { key, inherited } of events) if (!inherited) keys.push(key);
    }
    return keys;
  } catch (error) {
    if (!signal?.aborted && isOwnFault(error)) throw error;
    return undefined;
  }
}
