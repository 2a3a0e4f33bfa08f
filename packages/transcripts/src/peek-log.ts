import { READERS } from './readers.js';
import type { LogInfo } from './types.js';

/** Describes a log from its two ends. Undefined when the file is not a log of an agent that we know. */
export async function peekLog(path: string): Promise<LogInfo | undefined> {
  for (const reader of Object.values(READERS)) {
    const info = await reader.peek(path);
    if (info) return info;
  }
  return undefined;
}
