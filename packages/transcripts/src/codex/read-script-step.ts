import { asObject, asText, type JsonObject } from '../json.js';
import { changesOf } from './describe-call.js';
import type { Line } from './line.js';
import { plainText } from './parse-output.js';
import { type FileChange, hunksOf } from './parse-patch.js';
import { emitCall } from './read-call.js';
import { readResult } from './read-result.js';

/** Any other item repeats a call that has lines of its own. */
const STEP_ID = /^(?:exec-|code-mode)/;

function changeOf([path, value]: [string, unknown]): FileChange {
  const { type, content, unified_diff: diff } = asObject(value);
  if (type === 'delete') return { path, note: '(deleted)', hunks: [] };
  return { path, hunks: type === 'add' ? [{ before: '', after: asText(content) }] : hunksOf(asText(diff)) };
}

/** Reads a command or patch that a script ran. In code mode the call itself shows only the script. */
export function readScriptStep(line: Line, item: JsonObject): void {
  const id = asText(item.id);
  if (!STEP_ID.test(id)) return;
  if (item.type === 'CommandExecution') {
    const input = { command: item.command, workdir: asText(item.cwd).replace(/^file:\/\//, '') };
    emitCall(line, { id, name: 'exec_command', input, changes: changesOf('exec_command', input) });
  } else if (item.type === 'FileChange') {
    emitCall(line, {
      id,
      name: 'apply_patch',
      input: {},
      changes: Object.entries(asObject(item.changes)).map(changeOf),
    });
  } else return;
  const text = plainText(asText(item.aggregated_output) || asText(item.stdout) + asText(item.stderr));
  const failed = item.status === 'failed' || Boolean(item.exit_code);
  readResult(line, id, { text, failed, rejected: item.status === 'declined' && /rejected by user/.test(text) });
}
