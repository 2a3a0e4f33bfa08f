import { crc32 } from 'node:zlib';
import type { MaskCounts, Redactor } from '@touchstone/redact';
import type { SessionEvent } from '../events.js';
import { readBlocks } from '../files/read-blocks.js';
import { isMissing, LogPathError } from '../files/walk-files.js';
import { knowingOwner } from '../records/call-text.js';
import { digest } from '../records/event-keys.js';
import { type JsonObject, parseJoined, parseObject } from '../records/json.js';
import type { SessionSource } from '../source.js';
import {
  type LogChunk,
  type LogCounts,
  type LogInfo,
  type LogLine,
  type ReadOptions,
  type ReadPosition,
  zeroCounts,
} from '../types.js';
import { readLines } from './read-lines.js';
import { subagentSteps } from './subagent-steps.js';

/** What one line gives. A reader fills it in. */
export interface LineOutput {
  readonly events: SessionEvent[];
  readonly masks: MaskCounts;
  /** The totals to add to. */
  readonly counts: LogCounts;
  /** The events stand unless the next line that gives any retracts them. */
  tentative?: boolean;
  /** Takes back the tentative lines just before this one. */
  retracts?: boolean;
  /** The id of a subagent that the line has started, and whose steps are in a log of its own. */
  subagent?: string;
}

/** One read of one log. */
export interface RecordReader {
  /** What a later read needs to go on from here. It is replaced, never changed. */
  readonly state: unknown;
  read(record: JsonObject, output: LineOutput): void;
  /** Gives what was held back for a later line, if that line is not expected. */
  finish?(output: LineOutput): void;
}

/** What a read begins with. */
export interface ReadStart extends Pick<ReadOptions, 'leaveOut' | 'asHooks' | 'inFull'> {
  readonly info: LogInfo;
  readonly redactor: Redactor;
  /** What an earlier read handed out. Undefined at the top of the log. */
  readonly state: unknown;
  /** The log that this one goes on from has been read ahead of it. */
  readonly hasHistory?: boolean;
}

/** The part of another log that a log goes on from. */
export interface History {
  readonly info: LogInfo;
  /** The offset at which it ends. */
  readonly until: number;
  /** Its format, if it is another agent's. */
  readonly format?: LineFormat;
}

/** What differs between agents that append lines of JSON to a file. Bytes, lines and cursors are shared. */
export interface LineFormat extends Omit<SessionSource, 'suffixes' | 'read' | 'holds' | 'sizeBefore'> {
  open(start: ReadStart): RecordReader;
  /** Finds the history that a log points at, if it is at hand. */
  historyOf?(info: LogInfo): Promise<History | undefined>;
  /** Finds the log of one of a session's subagents. */
  subagentLog?(info: LogInfo, id: string): Promise<LogInfo | undefined>;
}

const TOP: ReadPosition = { offset: 0, crc: 0 };

/**
 * Streams the history that a log points at, as inherited lines at its very start. A session that began in a project
 * that is left out gives none, and one that cannot be read gives what it could: it is reported in its own right.
 */
async function* readHistory(
  format: LineFormat,
  { info, until }: History,
  options: ReadOptions,
  visited: readonly string[],
): AsyncGenerator<LogChunk> {
  if (options.leaveOut && (!info.cwd || options.leaveOut(info.cwd, info.remote))) return;
  try {
    for await (const chunk of readFrom(format, info, { ...options, until, resumable: false }, visited)) {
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

const MAX_SUBAGENT_EVENTS = 400;

/** What a subagent with a log of its own has run and edited so far. A notice stands for what cannot be given. */
async function readSubagent(
  format: LineFormat,
  parent: LogInfo,
  id: string,
  { redactor, leaveOut, signal }: ReadOptions,
): Promise<SessionEvent[]> {
  const omitted: SessionEvent = { kind: 'notice', what: 'subagent', key: digest('subagent', id) };
  const stepsIn = subagentSteps();
  const steps: SessionEvent[] = [];
  try {
    const info = await format.subagentLog?.(parent, id);
    if (!info) return [];
    if (leaveOut && (!info.cwd || leaveOut(info.cwd, info.remote))) return [omitted];
    const asHooks = { topOf: () => undefined };
    for await (const { lines } of readFrom(
      format,
      info,
      { redactor, leaveOut, signal, asHooks, resumable: false },
      [],
    )) {
      steps.push(...stepsIn(lines.flatMap(({ events }) => events)));
      if (steps.length > MAX_SUBAGENT_EVENTS) return [...steps.slice(0, MAX_SUBAGENT_EVENTS), omitted];
    }
    return steps;
  } catch (error) {
    if (!(error instanceof LogPathError)) throw error;
    return [...steps, omitted];
  }
}

/** About a megabyte of the file makes a chunk. A read from the top begins with the history that the log points at. */
async function* readFrom(
  format: LineFormat,
  info: LogInfo,
  options: ReadOptions,
  visited: readonly string[],
): AsyncGenerator<LogChunk> {
  const { redactor, from, until, leaveOut, asHooks, inFull, signal, resumable = true } = options;
  signal?.throwIfAborted();
  const history = from?.offset || info.subagent ? undefined : await format.historyOf?.(info);
  const chain = [...visited, info.path];
  if (history && !chain.includes(history.info.path))
    yield* readHistory(history.format ?? format, history, options, chain);
  const reader = format.open({
    info,
    redactor: knowingOwner(redactor, info),
    state: from?.state,
    leaveOut,
    asHooks,
    inFull,
    hasHistory: history !== undefined,
  });
  const counts = zeroCounts();
  let end: ReadPosition = { offset: from?.offset ?? 0, crc: from?.crc ?? 0, state: reader.state };
  let lines: LogLine[] = [];
  let tentative = 0;
  const keep = (output: LineOutput): void => {
    const { events, masks } = output;
    if (events.length === 0 || (info.subagent && !asHooks)) return;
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
        if (inFull && output.events.length === 0)
          output.events.push({ kind: 'notice', what: 'damaged', key: digest('damaged', text ?? offset) });
      }
      if (output.subagent) output.events.push(...(await readSubagent(format, info, output.subagent, options)));
      keep(output);
      end = { offset, crc, state: reader.state };
    }
  }
  const last: LineOutput = { events: [], masks: {}, counts };
  reader.finish?.(last);
  keep(last);
  yield { lines, end: { ...end, state: reader.state }, counts };
}

/** The source of an agent that keeps each session in a file of JSON Lines. Its cursors are byte offsets. */
export function lineSource(format: LineFormat): LineFormat & SessionSource<ReadPosition> {
  return {
    ...format,
    suffixes: ['.jsonl', '.jsonl.zst'],
    read: (info, options) => readFrom(format, info, options, []),
    holds: positionHolds,
    sizeBefore: ({ offset }) => offset,
  };
}

/** Whether the bytes before a position are still the ones that were read. False once the log is gone. */
export async function positionHolds(path: string, position: ReadPosition): Promise<boolean> {
  let crc = 0;
  let length = 0;
  try {
    for await (const block of readBlocks(path, { start: 0, end: position.offset })) {
      crc = crc32(block, crc);
      length += block.length;
    }
  } catch (error) {
    if (isMissing((error as Error).cause ?? error)) return false;
    throw error;
  }
  return length === position.offset && crc === position.crc;
}
