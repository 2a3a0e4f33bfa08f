import { stripVTControlCharacters } from 'node:util';
import { digest } from '../../records/event-keys.js';
import { asObject, asObjects, asText, isObject, parseObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import type { Line } from './line.js';
import { fileCallId } from './read-call.js';

/** A tool's output, without the frame that Codex puts around it. */
export interface ToolOutput {
  readonly text: string;
  readonly failed: boolean;
  /** The person declined the call. */
  readonly rejected?: boolean;
  /** The number of a process that is still running. */
  readonly running?: string;
}

const FRAME_START = /^(?:Command: |Chunk ID: |Exit code: |Wall time|Script (?:completed|failed))/;
const FRAME_END = /^(?:Wall time.*\n)((?:(?:Process|Original token|Total output) .*\n)*)Output:\n?/m;
const REJECTED = /^(?:(?:exec command |patch )?rejected by user|exec_command failed.*Rejected\(\\?"rejected by user)/;
const FAILED =
  /^(?:apply_patch verification failed|[\w/]+(?: spawn)? failed\b|failed (?:to|in) |execution error|unsupported call|patch rejected|(?:Wall time.*\n)?aborted(?: by user|$))/;

function textOf(output: unknown): string {
  if (isObject(output)) return asText(output.content ?? output.output);
  const parts = asObjects(output).map((part) => (part.type === 'input_image' ? '(image)' : asText(part.text)));
  return asText(output) || parts.join('\n');
}

function unframe(raw: string): ToolOutput {
  const wrapped = raw.startsWith('{"output"') || raw.startsWith('{"metadata"') ? parseObject(raw) : undefined;
  const exitCode = asObject(wrapped?.metadata).exit_code;
  if (typeof exitCode === 'number') {
    const text = asText(wrapped?.output);
    return { text, failed: exitCode !== 0, rejected: exitCode !== 0 && REJECTED.exec(text)?.[0] === text };
  }
  const end = FRAME_START.test(raw) ? FRAME_END.exec(raw) : null;
  if (!end) return { text: raw, failed: FAILED.test(raw), rejected: REJECTED.test(raw) };
  return {
    text: raw.slice(end.index + end[0].length),
    failed: /^(?:Exit code: -?[1-9]|Script failed)/.test(raw) || /exited with code -?[1-9]/.test(end[0]),
    running: /running with session ID (\d{1,12})/.exec(end[0])?.[1],
  };
}

/** Text as a terminal shows it. Colour codes in the middle of a secret would hide it from the redactor. */
export function plainText(text: string): string {
  return (text.includes('\u001b') ? stripVTControlCharacters(text) : text).trimEnd();
}

/** Reads the output of a call, in the shape of any version. */
export function parseOutput(output: unknown): ToolOutput {
  const parsed = unframe(textOf(output));
  return { ...parsed, text: plainText(parsed.text), failed: parsed.failed || asObject(output).success === false };
}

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
