import type { Redactor } from '@touchstone/redact';
import { peekLog, readLog } from '@touchstone/transcripts';

/** The keys of a log's events, by which copies of them are known in a fork. No text is kept. */
export async function eventKeys(path: string, redactor: Redactor, signal?: AbortSignal): Promise<string[]> {
  const info = await peekLog(path);
  const keys: string[] = [];
  if (!info) return keys;
  for await (const { lines } of readLog(info, { redactor, signal })) {
    for (const { events } of lines) for (const { key } of events) keys.push(key);
  }
  return keys;
}
