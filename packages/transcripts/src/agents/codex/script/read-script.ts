import type { MaskCounts } from '@touchstone/redact';
import { digest } from '../../../records/event-keys.js';
import { asText } from '../../../records/json.js';
import { appended } from '../../../records/reader-state.js';
import { describeCall } from '../describe-call.js';
import type { Line, Script } from '../line.js';
import { type Call, identify, reachesLeftOut } from '../read-call.js';
import { parseOutput, readResult } from '../read-result.js';
import { markOf, parseScript, type ScriptCall } from './parse-script.js';

const MAX_SCRIPTS = 16;
const MAX_STEPS = 256;
const MAX_PIECE_LENGTH = 32_000;
const FRAME = /^Script (?:completed|failed|terminated|running with cell ID (\w{1,40}))/;
const SHOWN_ABOVE = '(shown above)';

/** Puts a changed script in place of itself, or forgets it. */
function replace(line: Line, script: Script, changed?: Script): void {
  const scripts = line.state.scripts?.flatMap((each) => (each.id === script.id ? (changed ?? []) : each));
  line.update({ scripts: scripts?.length ? scripts : undefined });
}

function withheld({ pieces: _pieces, masks: _masks, ...script }: Script): Script {
  return { ...script, omitted: true };
}

/** Takes a script, or a wait for one. Returns false for any other call. */
export function readScriptCall(line: Line, call: Call): boolean {
  const { scripts, processes } = line.state;
  const strayed = line.state.strayed || processes?.some(({ omitted }) => omitted);
  const awaited = call.name === 'wait' && scripts?.find(({ cell }) => cell && cell === call.input.cell_id);
  if (awaited) replace(line, awaited, { ...awaited, waiter: line.id(call.id) });
  if (call.name !== 'exec' || line.payload.type !== 'custom_tool_call' || !call.id) return Boolean(awaited);

  const { pieces, calls, paths, opaque } = parseScript(asText(line.payload.input));
  const script = { ...identify(line, call), calls: calls.slice(0, MAX_STEPS), opaque };
  const masks: MaskCounts = {};
  const redacted = pieces.map((piece) => {
    const text = line.reading.redactor.redact(piece.text, masks);
    return { ...piece, text: text.length > MAX_PIECE_LENGTH ? `${text.slice(0, MAX_PIECE_LENGTH)}…` : text };
  });
  const omitted =
    reachesLeftOut(line, paths) || (strayed && calls.some(({ kind }) => kind === 'poll' || kind === 'input'));
  const opened = omitted ? withheld(script) : { ...script, pieces: redacted, masks };
  line.update({ scripts: appended(scripts, opened, MAX_SCRIPTS) });
  return true;
}

/** Notes a step in every open script, since it does not say whose it is. */
export function noteStep(line: Line, mark: string, omitted: boolean): void {
  for (const script of line.state.scripts ?? []) {
    replace(line, script, omitted ? withheld(script) : { ...script, steps: appended(script.steps, mark, MAX_STEPS) });
  }
}

/** Takes one copy of a mark out of a list, and says whether there was one. */
function take(marks: string[], mark: string | undefined): boolean {
  return mark !== undefined && marks.includes(mark) && marks.splice(marks.indexOf(mark), 1).length > 0;
}

/** The calls for which no step stands. Steps that match no written command go to the calls that work theirs out. */
function unrecorded({ calls, steps = [] }: Script): ScriptCall[] {
  const spare = [...steps];
  const open = calls.filter(({ mark }) => !take(spare, mark));
  return open.filter(({ kind, mark }) => kind === 'other' || kind === 'input' || mark || spare.length === 0);
}

/** Emits a script, less what its steps have shown. One that only runs a command is that command. */
function show(line: Line, script: Script): void {
  const { id, key, pieces = [], masks = {}, calls, steps = [] } = script;
  const seen = [...steps];
  const texts = pieces.map(({ text, mark }) => (take(seen, mark) ? SHOWN_ABOVE : text));
  const [, only] = calls.length === 1 && steps.length === 0 ? pieces : [];
  const isCommand = only?.mark && only.mark === calls[0]?.mark && only.mark === markOf(only.text, []);
  const plain = isCommand && !script.opaque && !texts.join('').includes('workdir');
  const [name, input] = plain ? ['exec_command', { cmd: only.text }] : ['exec', { input: texts.join('') }];
  line.emit(key, { kind: 'call', callId: id, tool: line.redact(name), ...describeCall(name, input, line.redact) });
  for (const [kind, count] of Object.entries(masks)) line.output.masks[kind] = (line.output.masks[kind] ?? 0) + count;
}

/** Decides on a script at one of its outputs, and emits it if its steps do not say all that it did. */
function settle(line: Line, script: Script, failed: boolean): { script: Script; needed: boolean; pending: boolean } {
  const missing = script.pieces ? unrecorded(script) : script.calls.filter(({ kind }) => kind === 'other');
  const needed = failed || missing.length > 0 || !script.steps;
  if (script.omitted || line.state.away || (needed && script.opaque && line.reading.leaveOut)) {
    if (line.reading.leaveOut) line.update({ strayed: true });
    return { script: withheld(script), needed, pending: false };
  }
  const { pieces, masks: _masks, steps: _steps, ...rest } = script;
  if (!needed || !pieces) return { script: rest, needed, pending: false };
  show(line, script);
  const marks = failed ? [] : missing.flatMap(({ mark }) => mark ?? []);
  for (const mark of marks) line.update({ running: appended(line.state.running, { mark, callId: script.id }) });
  const pending = marks.length > 0 && script.calls.length === 1 && line.state.recordsSteps === true;
  return { script: rest, needed, pending };
}

/** Takes the output of a script, or of a wait for one. Returns false for any other output. */
export function readScriptOutput(line: Line): boolean {
  const { call_id: rawId, output } = line.payload;
  const id = line.id(rawId);
  const frame = FRAME.exec(asText(output) || asText(Array.isArray(output) && output[0]?.text));
  const open = line.state.scripts?.find((each) => each.id === id || each.waiter === id);
  // The steps of a script that is no longer remembered could have been anywhere.
  if (!open && !(frame && line.reading.leaveOut)) return false;
  const parsed = parseOutput(output);
  const key = line.key('result', asText(rawId), parsed.text);
  if (!open) {
    line.omit(key);
    return true;
  }

  const { script, needed, pending } = settle(line, open, parsed.failed || parsed.rejected === true);
  const cell = frame?.[1];
  replace(line, open, cell ? { ...script, cell } : undefined);
  if (script.omitted) line.omit(script.key);
  else if (parsed.rejected) readResult(line, asText(rawId), parsed);
  else if (needed) {
    // The call stays open for the result that says how it ended.
    const callId = cell || pending ? `${script.id}.running` : script.id;
    line.emit(digest(key, 0), { kind: 'result', callId, failed: parsed.failed, text: line.redact(parsed.text) });
  }
  return true;
}

/** Settles the scripts that a turn has left without any output. */
export function endScripts(line: Line): void {
  for (const open of line.state.scripts?.filter(({ cell }) => !cell) ?? []) {
    if (settle(line, open, false).script.omitted) line.omit(open.key);
    replace(line, open);
  }
}
