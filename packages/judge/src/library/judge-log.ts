import { stat } from 'node:fs/promises';
import type { Entry } from '@touchstone/batcher';
import { absolutePath } from '@touchstone/host';
import { createRedactor } from '@touchstone/redact';
import { type LogChunk, loadInstructions, peekLog, readLog } from '@touchstone/transcripts';
import { JudgeInputError } from '../stages/call-limits.js';
import { type JudgeOptions, type JudgeResult, judgeEvents } from './judge-events.js';

export async function* entriesOf(chunks: AsyncIterable<LogChunk>): AsyncGenerator<Entry<undefined>> {
  for await (const { lines } of chunks) {
    for (const { events } of lines) for (const event of events) yield { event, cursor: undefined };
  }
}

/**
 * Judges one agent log from its start. Nothing is stored.
 *
 * @example
 * const { findings } = await judgeLog('session.jsonl', { model: createModel({ backend: 'claude-cli' }) });
 */
export async function judgeLog(path: string, options: JudgeOptions): Promise<JudgeResult> {
  const { redactor = createRedactor(), signal } = options;
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) throw new JudgeInputError(`There is no file at ${path}: give the path of one session's log.`);
  const info = await peekLog(absolutePath(path));
  if (!info)
    throw new JudgeInputError(`${path} is not a coding agent's log: for plain chat messages, use judgeMessages.`);
  const instructions = await loadInstructions(info, { redactor });
  const entries = entriesOf(readLog(info, { redactor, inFull: true, signal }));
  return judgeEvents({ id: info.sessionId, entries, instructions }, { ...options, redactor });
}
