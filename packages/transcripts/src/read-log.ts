import { type Redactor, userNamesIn } from '@touchstone/redact';
import type { History, LineOutput } from './agent-reader.js';
import { LogPathError } from './errors.js';
import { parseJoined, parseObject } from './json.js';
import { readLines } from './read-lines.js';
import { READERS } from './readers.js';
import type { LogChunk, LogCounts, LogInfo, LogLine, ReadOptions, ReadPosition } from './types.js';

const TOP: ReadPosition = { offset: 0, crc: 0 };

function zeroCounts(): LogCounts {
  return {
    prompts: 0,
    interruptions: 0,
    rejections: 0,
    toolCalls: 0,
    queuedPrompts: 0,
    queueOnlyPrompts: 0,
    approvalNotes: 0,
    rejectionFeedback: 0,
    answers: 0,
    commands: 0,
    badLines: 0,
    unknownLines: 0,
  };
}

/** A log may come from another account, whose name only its working directory spells out. */
function knowingOwner(redactor: Redactor, { cwd }: LogInfo): Redactor {
  const names = userNamesIn(cwd);
  return { ...redactor, redact: (text, tally) => redactor.redact(text, tally, names) };
}

/**
 * Streams the history that a log points at, as inherited lines at its very start. A session that began in a project
 * that is left out gives none, and one that cannot be read gives what it could: it is reported in its own right.
 */
async function* readHistory(
  { info, until }: History,
  options: ReadOptions,
  visited: readonly string[],
): AsyncGenerator<LogChunk> {
  if (options.leaveOut && (!info.cwd || options.leaveOut(info.cwd, info.remote))) return;
  try {
    for await (const chunk of readFrom(info, { ...options, until, resumable: false }, visited)) {
      const lines = chunk.lines.map((line) => ({
        start: TOP,
        events: line.events.map((event) => ({ ...event, inherited: true })),
      }));
      yield { lines, end: TOP, counts: zeroCounts() };
    }
  } catch (error) {
    if (!(error instanceof LogPathError)) throw error;
  }
}

/**
 * Streams a log as redacted events, about a megabyte of the file to a chunk. There is always at least one chunk.
 * A read from the top begins with the history that the log points at.
 */
export function readLog(info: LogInfo, options: ReadOptions): AsyncIterable<LogChunk> {
  return readFrom(info, options, []);
}

async function* readFrom(info: LogInfo, options: ReadOptions, visited: readonly string[]): AsyncGenerator<LogChunk> {
  const { redactor, from, until, leaveOut, signal, resumable = true } = options;
  signal?.throwIfAborted();
  const agent = READERS[info.agent];
  const history = from?.offset || info.subagent ? undefined : await agent.historyOf?.(info);
  const chain = [...visited, info.path];
  if (history && !chain.includes(history.info.path)) yield* readHistory(history, options, chain);
  const reader = agent.open({
    info,
    redactor: knowingOwner(redactor, info),
    state: from?.state,
    leaveOut,
    hasHistory: history !== undefined,
  });
  const counts = zeroCounts();
  let end: ReadPosition = { offset: from?.offset ?? 0, crc: from?.crc ?? 0, state: reader.state };
  let lines: LogLine[] = [];
  let tentative = 0;
  const keep = (output: LineOutput): void => {
    const { events, masks } = output;
    if (events.length === 0 || info.subagent) return;
    if (output.retracts) lines.length -= tentative;
    tentative = output.tentative ? tentative + 1 : 0;
    lines.push(Object.keys(masks).length > 0 ? { start: end, events, masks } : { start: end, events });
  };

  for await (const block of readLines(info.path, { start: end.offset, end: until }, resumable ? end.crc : undefined)) {
    signal?.throwIfAborted();
    // No chunk ends on a tentative line, since a read resumed from there could not take it back.
    if (lines.length > 0 && tentative === 0) {
      yield { lines, end, counts: { ...counts } };
      lines = [];
    }
    for (const { text, terminated, offset, crc } of block) {
      const record = parseObject(text ?? '');
      if (!record && !terminated) break;
      // A joined line counts as bad and as nothing else, though its events are kept.
      const output: LineOutput = { events: [], masks: {}, counts: record ? counts : zeroCounts() };
      if (record) reader.read(record, output);
      else if (text !== '') {
        counts.badLines++;
        for (const salvaged of parseJoined(text ?? '')) reader.read(salvaged, output);
      }
      keep(output);
      end = { offset, crc, state: reader.state };
    }
  }
  const last: LineOutput = { events: [], masks: {}, counts };
  reader.finish?.(last);
  keep(last);
  yield { lines, end: { ...end, state: reader.state }, counts };
}
