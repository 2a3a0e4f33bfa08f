import { digest } from '../../records/event-keys.js';
import { asObject, asText, parseObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import type { Line } from './line.js';
import type { ToolOutput } from './parse-output.js';
import { fileCallId } from './read-call.js';

const MAX_PROCESSES = 64;

function answersIn(text: string): string {
  const answers = Object.values(asObject(parseObject(text)?.answers)).flatMap((answer) => asObject(answer).answers);
  return answers
    .map((answer) => asText(answer).replace(/^user_note: /, ''))
    .filter(Boolean)
    .join('\n');
}

/** Emits a call's result, or the person's rejection or answer in its place. */
export function readResult(line: Line, rawId: string, { text, failed, rejected, running }: ToolOutput): void {
  const key = rawId ? line.key('result', rawId, text) : line.nextKey(text);
  const id = line.id(rawId);
  const { calls, processes } = line.state;
  const call = calls?.find((each) => each.id === id);
  if (call) line.update({ calls: calls?.filter((each) => each !== call) });
  const callId = call?.waitsFor ?? id;
  const others = processes?.filter((process) => process.callId !== callId);
  const known = processes?.some(({ number }) => number === running);
  if (running && !known) {
    const process = { number: running, callId, ...(call?.omitted && { omitted: call.omitted }) };
    line.update({ processes: appended(others, process, MAX_PROCESSES) });
  } else if (!running && call?.waitsFor) line.update({ processes: others });

  const answers = call?.asks ? answersIn(text) : '';
  if (call?.omitted) line.omit(key);
  else if (rejected) {
    line.count('rejections');
    line.person(key, 'rejection', '');
    line.update({ stopped: true });
  } else if (answers) {
    line.count('answers');
    line.person(key, 'answer', answers);
  } else if (running && (!known || call?.waitsFor)) {
    // The call stays open for the result that says how the command ended.
    if (text) line.emit(key, { kind: 'result', callId: `${callId}.running`, failed, text: line.redact(text) });
  } else {
    for (let index = 0; index < (call?.files ?? 1); index++) {
      const shown = line.redact(index === 0 ? text : '');
      line.emit(digest(key, index), { kind: 'result', callId: fileCallId(callId, index), failed, text: shown });
    }
  }
}
