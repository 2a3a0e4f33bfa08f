import { sendAsWritten } from '@touchstone/redact';
import type { SessionEvent } from '../events.js';
import { plainPath } from '../files/decompress.js';
import type { SessionSource } from '../source.js';
import type { Agent, LogChunk, LogCounts, LogInfo, ReadOptions, ReadPosition } from '../types.js';
import { chat } from './chat/source.js';
import { claudeCode } from './claude-code/source.js';
import { codex } from './codex/source.js';
import { copilot } from './copilot/source.js';
import { cursor } from './cursor/source.js';
import { gemini } from './gemini/source.js';
import { opencode } from './opencode/source.js';
import { pi } from './pi/source.js';

/** Every agent that can be read, in the order in which they are tried on a file. */
export const SOURCES: readonly SessionSource[] = [claudeCode, codex, gemini, opencode, copilot, pi, cursor, chat];

export function sourceOf(agent: Agent): SessionSource {
  const source = SOURCES.find((each) => each.agent === agent);
  if (!source) throw new TypeError(`There is no source for the agent "${agent}".`);
  return source;
}

/** A name for a log that stays the same when it is compressed, or moved by its agent. It may not be a real path. */
export function logKey(path: string): string {
  return SOURCES.reduce((key, source) => source.keyOf?.(key) ?? key, plainPath(path));
}

/** Streams a log as redacted events, in at least one chunk. The cursors are those of its agent's source. */
export function readLog<Cursor = ReadPosition>(
  info: LogInfo,
  options: ReadOptions<Cursor>,
): AsyncIterable<LogChunk<Cursor>> {
  return (sourceOf(info.agent) as SessionSource<Cursor>).read(info, options);
}

/** Streams a log in order to count and measure it, which is much quicker for leaving its texts unredacted. */
export function readUnredacted(
  info: LogInfo,
  options: Pick<ReadOptions, 'redactor' | 'leaveOut'>,
): AsyncIterable<{ lines: readonly { start: unknown; events: readonly SessionEvent<string>[] }[]; counts: LogCounts }> {
  const source = sourceOf(info.agent);
  const redactor = source.keepsTextWhole ? sendAsWritten : options.redactor;
  return source.read(info, { ...options, redactor, resumable: false });
}
