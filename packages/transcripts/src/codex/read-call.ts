import { dirname, isAbsolute, resolve } from 'node:path';
import { appended } from '../appended.js';
import { argumentLines } from '../call-text.js';
import { digest } from '../digest.js';
import { asObject, asText, isObject, type JsonObject, parseObject } from '../json.js';
import { changesOf, describeCall, describeChange } from './describe-call.js';
import type { Line } from './line.js';
import type { FileChange } from './parse-patch.js';
import type { OpenCall } from './state.js';

export interface Call {
  readonly id: string;
  readonly name: string;
  readonly input: JsonObject;
  readonly changes: readonly FileChange[];
}

/** The id of the event for one file of a patch. */
export function fileCallId(callId: string, index: number): string {
  return index === 0 ? callId : `${callId}.${index}`;
}

function isLeftOut({ reading, state }: Line, { input, changes }: Call): boolean {
  const { leaveOut, info } = reading;
  if (!leaveOut) return false;
  const workdir = asText(input.workdir ?? input.working_directory);
  const files = [...changes.map(({ path }) => path), asText(input.file_path)].filter(Boolean);
  const folders = [workdir, asText(input.path ?? input.dir_path), ...files.map((path) => dirname(path))];
  const base = isAbsolute(workdir) ? workdir : (info.cwd ?? '');
  const placed = folders.filter((folder) => folder && (isAbsolute(folder) || isAbsolute(base)));
  return state.away === true || placed.some((folder) => leaveOut(resolve(base, folder)));
}

/** Emits a call, as one edit for each file if it is a patch. */
export function emitCall(line: Line, call: Call): void {
  const { name, input, changes } = call;
  const raw = [name, ...argumentLines(input).sort()].join('\n');
  const key = call.id ? line.key(call.id, raw) : line.nextKey(raw);
  const id = call.id ? line.id(call.id) : key;
  const remember = (open: Omit<OpenCall, 'id'>): void =>
    line.update({ calls: appended(line.state.calls, { id, ...open }) });
  const process =
    name === 'write_stdin'
      ? line.state.processes?.findLast(({ number }) => number === JSON.stringify(input.session_id))
      : undefined;

  if (process?.omitted || isLeftOut(line, call)) {
    line.omit(key);
    remember({ omitted: true });
  } else if (process && !input.chars) {
    // Waiting is no step of its own, and what it brings is the command's output.
    remember({ waitsFor: process.callId });
  } else if (changes.length > 0) {
    const tool = line.redact('apply_patch');
    for (const [index, change] of changes.entries()) {
      const edit = describeChange(change, line.redact);
      line.emit(digest(key, index), { kind: 'call', callId: fileCallId(id, index), tool, ...edit });
    }
    if (changes.length > 1) remember({ files: changes.length });
  } else {
    // Codex names the folder in nearly every command. Only another one is news.
    const shown = input.workdir && input.workdir === line.reading.info.cwd ? { ...input, workdir: '' } : input;
    const described = describeCall(name, shown, line.redact);
    line.emit(key, { kind: 'call', callId: id, tool: line.redact(name), ...described });
    if (described.action === 'ask') remember({ asks: true });
  }
}

/** Reads a call of any kind. Its arguments may be JSON in a string, an object, or free text. */
export function readCall(line: Line): void {
  const { payload } = line;
  const name = asText(payload.name) || asText(payload.type).replace(/_call$/, '');
  const given = payload.arguments ?? payload.input ?? payload.action;
  const input = isObject(given) ? given : (parseObject(asText(given).trim()) ?? asObject(given && { input: given }));
  line.agentActs();
  emitCall(line, { id: asText(payload.call_id ?? payload.id), name, input, changes: changesOf(name, input) });
}
