import { dirname, isAbsolute } from 'node:path';
import type { Redactor } from '@touchstone/redact';
import type { RecordReader } from '../../lines/line-source.js';
import { digest } from '../../records/event-keys.js';
import { asObject, asText, type JsonObject } from '../../records/json.js';
import { appended, RecentSet } from '../../records/reader-state.js';
import type { ReadOptions } from '../../types.js';
import { blocksOf, classifyInput } from './classify-input.js';
import { Line, PromptTally, type Reading, uniqueId } from './line.js';
import { readAssistant } from './read-assistant.js';
import { readAttachment } from './read-attachment.js';
import { readQueue, releaseHeld } from './read-queue.js';
import { readCommand, readUser } from './read-user.js';
import { BOOKKEEPING, CONVERSATION, isSince } from './record-types.js';

function foldersOf(call: JsonObject): string[] {
  const input = asObject(call.input);
  const files = [input.file_path, input.notebook_path].map(asText).filter((path) => isAbsolute(path));
  return [...files.map((path) => dirname(path)), asText(input.path)].filter((path) => isAbsolute(path));
}

/**
 * Leaves a line out if it was written in a folder that is to be left out, calls a tool on a path there, or answers
 * such a call. Returns whether it did. One notice stands for each run of such lines.
 */
function omitLine(line: Line, leaveOut: (folder: string) => boolean): boolean {
  const { cwd, message } = line.record;
  if (asText(cwd)) line.update({ away: leaveOut(asText(cwd)) || undefined });
  const blocks = blocksOf(asObject(message).content);
  const calls = blocks.filter(({ type }) => type === 'tool_use');
  const omitted =
    line.state.away ||
    calls.flatMap(foldersOf).some((folder) => leaveOut(folder)) ||
    blocks.some((block) => line.state.omittedCalls?.includes(digest(asText(block.tool_use_id))));
  if (!omitted) {
    line.update({ omitting: undefined });
    return false;
  }
  for (const { id } of calls) line.update({ omittedCalls: appended(line.state.omittedCalls, digest(asText(id))) });
  if (!line.state.omitting) line.notice('excluded');
  line.update({ omitting: true, ...(line.state.away && { queue: undefined, held: undefined, command: undefined }) });
  return true;
}

/** A repeat from further back gives its events again, under the same keys. */
const REMEMBERED_UUIDS = 100_000;

/** Older versions record words that reach a running turn in the queue alone. */
const FIRST_TO_NAME_SENDERS = '2.1.50';

function readSystem(line: Line): void {
  const { subtype, content } = line.record;
  if (subtype === 'compact_boundary') {
    line.notice('compaction');
    line.update({ compacting: true });
  } else if (subtype === 'local_command') {
    const { kind, text } = classifyInput(asText(content));
    if (kind === 'command') readCommand(line, text);
    else line.update({ command: undefined });
  }
}

function readRecord(line: Line): void {
  const { type, message, isSidechain } = line.record;
  if (type === 'assistant') {
    line.counts.toolCalls += blocksOf(asObject(message).content).filter((block) => block.type === 'tool_use').length;
  }
  if (isSidechain) {
    if (!line.state.inSidechain) line.notice('subagent');
    line.update({ inSidechain: true });
    return;
  }
  if (type === 'assistant' || type === 'user') line.update({ inSidechain: undefined });
  if (type === 'assistant') {
    releaseHeld(line);
    readAssistant(line);
  } else if (type === 'user') readUser(line);
  else if (type === 'attachment') readAttachment(line);
  else if (type === 'system') readSystem(line);
  else readQueue(line);
}

/** Starts turning Claude Code's records into events. */
export function openRecords(redactor: Redactor, state: unknown, leaveOut?: ReadOptions['leaveOut']): RecordReader {
  const reading: Reading = { redactor, tally: new PromptTally(), state: asObject(state) };
  const seen = new RecentSet(REMEMBERED_UUIDS);
  let version: unknown;
  return {
    get state() {
      return reading.state;
    },
    read(record, output) {
      if (!CONVERSATION.has(record.type)) {
        if (!BOOKKEEPING.has(record.type)) output.counts.unknownLines++;
        return;
      }
      const uuid = uniqueId(record.uuid);
      if (uuid && seen.has(uuid)) return;
      if (uuid) seen.add(uuid);
      const line = new Line(record, reading, output);
      if (record.version !== version) {
        version = record.version;
        line.update({ namesSenders: isSince(record, FIRST_TO_NAME_SENDERS) ?? line.state.namesSenders });
      }
      if (!leaveOut || !omitLine(line, leaveOut)) readRecord(line);
    },
    finish(output) {
      if (reading.state.held && !reading.state.namesSenders) releaseHeld(new Line({}, reading, output));
    },
  };
}
