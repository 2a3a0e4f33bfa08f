import { isRolloutName } from './codex/peek.js';
import { READERS } from './readers.js';
import type { LogInfo } from './types.js';

/** Describes a log from its two ends. Undefined when the file is not a log of an agent that we know. */
export async function peekLog(path: string): Promise<LogInfo | undefined> {
  // A file with no whole line yet can be told only by its name.
  const likely = isRolloutName(path) ? [READERS.codex] : [];
  for (const reader of new Set([...likely, ...Object.values(READERS)])) {
    const info = await reader.peek(path);
    if (info) return info;
  }
  return undefined;
}
