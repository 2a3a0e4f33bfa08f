import { dirname, isAbsolute, resolve } from 'node:path';
import { argumentLines } from '../../records/call-text.js';
import { digest } from '../../records/event-keys.js';
import { asObject, asText, isObject, type JsonObject, parseObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import { changesOf, describeCall, describeChange, type FileChange } from './describe-call.js';
import type { Line, OpenCall } from './line.js';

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

/** Whether the line is away, or any of some paths is in a project that is left out. */
export function reachesLeftOut({ reading, state }: Line, paths: readonly string[], workdir = ''): boolean {
  const { leaveOut, info } = reading;
  if (!leaveOut) return false;
  const base = isAbsolute(workdir) ? workdir : (info.cwd ?? '');
  const placed = paths.filter((path) => path && (isAbsolute(path) || isAbsolute(base)));
  return state.away === true || placed.some((path) => leaveOut(resolve(base, path)));
}

/** Whether a call acts in a project that is left out. */
export function isLeftOut(line: Line, { input, changes }: Call): boolean {
  if (!line.reading.leaveOut) return false;
  const workdir = asText(input.workdir ?? input.working_directory);
  const files = [...changes.map(({ path }) => path), asText(input.file_path)].filter(Boolean);
  const folders = [workdir, asText(input.path ?? input.dir_path), ...files.map((path) => dirname(path))];
  return reachesLeftOut(line, folders, workdir);
}

/** The key and the id of a call's event. */
export function identify(line: Line, { id, name, input }: Call): { readonly key: string; readonly id: string } {
  const raw = [name, ...argumentLines(input).sort()].join('\n');
  const key = id ? line.key(id, raw) : line.nextKey(raw);
  return { key, id: id ? line.id(id) : key };
}

/** Emits a call, as one edit for each file if it is a patch. */
export function emitCall(line: Line, call: Call, leftOut = isLeftOut(line, call)): void {
  const { name, input, changes } = call;
  const { key, id } = identify(line, call);
  const remember = (open: Omit<OpenCall, 'id'>): void =>
    line.update({ calls: appended(line.state.calls, { id, ...open }) });
  const process =
    name === 'write_stdin'
      ? line.state.processes?.findLast(({ number }) => number === JSON.stringify(input.session_id))
      : undefined;

  const stray = name === 'write_stdin' && !process && line.state.strayed;
  if (process?.omitted || stray || leftOut) {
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

/** Takes up a call of any kind. Its arguments may be JSON in a string, an object, or free text. */
export function callIn(line: Line): Call {
  const { payload } = line;
  const name = asText(payload.name) || asText(payload.type).replace(/_call$/, '');
  const given = payload.arguments ?? payload.input ?? payload.action;
  const input = isObject(given) ? given : (parseObject(asText(given).trim()) ?? asObject(given && { input: given }));
  return { id: asText(payload.call_id ?? payload.id), name, input, changes: changesOf(name, input) };
}
