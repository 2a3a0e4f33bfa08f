import type { ReadStart, RecordReader } from '../../lines/line-source.js';
import { asObject, asObjects, asText } from '../../records/json.js';
import { envelopeOf, Line, type Reading } from './line.js';
import { callIn, emitCall } from './read-call.js';
import { readInstructions, readPromptEvent, readUserItem } from './read-input.js';
import { parseOutput, readResult } from './read-result.js';
import { endTurn, enterTurn, readCompaction, readFolder, readHeader, readRollback } from './read-turn.js';
import { readScriptCall, readScriptOutput } from './script/read-script.js';
import { readStep } from './script/read-step.js';

const CALLS = new Set<unknown>([
  'function_call',
  'custom_tool_call',
  'local_shell_call',
  'web_search_call',
  'tool_search_call',
]);
const SILENT_ITEMS = new Set<unknown>([
  'message',
  'reasoning',
  'agent_message',
  'ghost_snapshot',
  'compaction',
  'tool_search_output',
]);
const BOOKKEEPING = new Set(['state', 'inter_agent_communication_metadata', 'token_usage_record']);

function readMessage(line: Line): void {
  const { content } = line.payload;
  const parts = asObjects(content).map((part) => asText(part.text));
  const text = (asText(content) || parts.join('\n')).trim();
  line.agentActs();
  if (text) line.emit(line.nextKey(text), { kind: 'message', text: line.redact(text) });
}

function readCall(line: Line): void {
  const call = callIn(line);
  line.agentActs();
  if (!readScriptCall(line, call)) emitCall(line, call);
}

function readOutput(line: Line): void {
  if (!readScriptOutput(line)) readResult(line, asText(line.payload.call_id), parseOutput(line.payload.output));
}

function readItem(line: Line): void {
  const { type, role } = line.payload;
  if (CALLS.has(type)) readCall(line);
  else if (asText(type).endsWith('_call_output')) readOutput(line);
  else if (type === 'message' && role === 'user') readUserItem(line);
  else if (type === 'message' && role === 'assistant') readMessage(line);
  else if (!SILENT_ITEMS.has(type)) line.count('unknownLines');
}

/** Reads a display-facing event. Most repeat an item or report progress, and give nothing. */
function readEvent(line: Line): void {
  const item = asObject(line.payload.item);
  const { type } = line.payload;
  if (type === 'task_started' || type === 'turn_started') {
    line.update({ phase: 'begun', provisional: undefined, promptEvent: line.state.promptEvent && 'earlier' });
    enterTurn(line);
  } else if (type === 'item_completed' && item.type === 'UserMessage') {
    enterTurn(line);
    readPromptEvent(line, item);
  } else if (type === 'item_completed') readStep(line, item);
  else if (type === 'task_complete' || type === 'turn_complete' || type === 'turn_aborted') endTurn(line);
  else if (type === 'user_message') readPromptEvent(line, line.payload);
  else if (type === 'thread_rolled_back') readRollback(line);
  else if (type === 'context_compacted') readCompaction(line);
  else if (type === 'error') line.notice('api-error');
}

function readLine(line: Line, type: string): void {
  if (type === 'response_item') readItem(line);
  else if (type === 'event_msg') readEvent(line);
  else if (type === 'compacted') readCompaction(line);
  else if (type === 'session_meta') readHeader(line);
  else if (type === 'turn_context') {
    readFolder(line);
    enterTurn(line);
  } else if (type === 'world_state') {
    const recorded = asObject(line.payload.state).agents_md;
    const { directory, text = recorded } = asObject(recorded);
    readInstructions(line, asText(directory), asText(text));
  } else if (!BOOKKEEPING.has(type)) line.count('unknownLines');
}

/** Starts turning Codex's records into events. */
export function openRecords(start: ReadStart): RecordReader {
  const reading: Reading = { ...start, state: asObject(start.state) };
  return {
    get state() {
      return reading.state;
    },
    read(record, output) {
      const envelope = envelopeOf(record);
      const line = new Line(envelope, reading, output);
      if (envelope.type === 'response_item' && CALLS.has(envelope.payload.type)) line.count('toolCalls');
      // A subagent's messages are written by its parent, or replayed from it.
      if (!start.info.subagent) readLine(line, envelope.type);
    },
  };
}
