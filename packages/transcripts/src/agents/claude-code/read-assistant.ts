import { argumentLines } from '../../records/call-text.js';
import { asObject, asText, type JsonObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import { blocksOf } from './content.js';
import { describeCall } from './describe-call.js';
import type { Line } from './line.js';
import type { OpenCall } from './state.js';

const MAX_OPEN_CALLS = 8;

function readCall(line: Line, block: JsonObject, index: number): void {
  const name = asText(block.name);
  const input = asObject(block.input);
  const callId = line.id(block.id);
  const { action, subject, detail } = describeCall(name, input, line.redact);
  const key = line.key(index, [asText(block.id), name].concat(argumentLines(input).sort()).join('\n'));
  line.emit(key, { kind: 'call', callId, tool: line.redact(name), action, subject, detail });

  let open: OpenCall | undefined;
  if (action === 'ask') open = { id: callId, awaits: 'answer' };
  else if (action === 'plan') open = { id: callId, awaits: 'approval', text: detail };
  else if (name === 'Skill' || name === 'SlashCommand') open = { id: callId, awaits: 'skill', text: subject };
  if (open) line.update({ calls: appended(line.state.calls, open, MAX_OPEN_CALLS) });
}

/** Reads one line of a message. A message spans several lines, each with blocks of its own. */
export function readAssistant(line: Line): void {
  const message = asObject(line.record.message);
  if (line.record.isApiErrorMessage) line.notice('api-error');
  if (line.record.isApiErrorMessage || message.model === '<synthetic>') return;
  line.update({ stopped: undefined, compacting: undefined, command: undefined });
  blocksOf(message.content).forEach((block, index) => {
    if (block.type === 'tool_use') readCall(line, block, index);
    const text = block.type === 'text' ? asText(block.text).trim() : '';
    if (text) line.emit(line.key(index, text), { kind: 'message', text: line.redact(text) });
  });
}
