import { dirname } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { asObject, asText, type JsonObject } from '../../../records/json.js';
import { appended } from '../../../records/reader-state.js';
import { changesOf, commandLine, type FileChange, hunksOf } from '../describe-call.js';
import type { Line } from '../line.js';
import { type Call, emitCall, isLeftOut, reachesLeftOut } from '../read-call.js';
import { plainText, readResult } from '../read-result.js';
import { markOf } from './parse-script.js';
import { noteStep } from './read-script.js';

/** Any other item repeats a call that has lines of its own. */
const STEP_ID = /^(?:exec-|code-mode)/;

function changeOf([path, value]: [string, unknown]): FileChange {
  const { type, content, unified_diff: diff } = asObject(value);
  if (type === 'delete') return { path, note: '(deleted)', hunks: [] };
  return { path, hunks: type === 'add' ? [{ before: '', after: asText(content) }] : hunksOf(asText(diff)) };
}

/** A step as a call, and the places that it touched beyond those that the call spells out. */
function callOf(id: string, item: JsonObject): [call: Call, paths: string[]] | undefined {
  if (item.type === 'CommandExecution') {
    const input = { command: item.command, workdir: asText(item.cwd).replace(/^file:\/\//, '') };
    const folder = unescapeUrl(input.workdir).replace(/^\/(?=[a-z]:)/i, '');
    return [{ id, name: 'exec_command', input, changes: changesOf('exec_command', input) }, [folder]];
  }
  if (item.type !== 'FileChange') return undefined;
  const changes = Object.entries(asObject(item.changes));
  const targets = changes
    .flatMap(([, change]) => asText(asObject(change).move_path) || [])
    .map((path) => dirname(path));
  return [{ id, name: 'apply_patch', input: {}, changes: changes.map(changeOf) }, targets];
}

/** Reads a command or patch that a script ran. It is recorded when it ends, which may be long after its script has. */
export function readStep(line: Line, item: JsonObject): void {
  const id = asText(item.id);
  const [call, paths = []] = (STEP_ID.test(id) && callOf(id, item)) || [];
  if (!call) return;
  const mark = markOf(commandLine(item.command), call.changes);
  const omitted = isLeftOut(line, call) || reachesLeftOut(line, paths);
  const { running, calls } = line.state;
  // The same command in the script at hand is a new run of it.
  const again = line.state.scripts?.some((script) => script.pieces?.some((piece) => piece.mark === mark));
  const shown = omitted || again ? undefined : running?.findLast((each) => each.mark === mark);
  noteStep(line, mark, omitted);
  if (shown) {
    const open = { id: line.id(id), waitsFor: shown.callId };
    line.update({ running: running?.filter((each) => each !== shown), calls: appended(calls, open) });
  } else emitCall(line, call, omitted);
  const text = plainText(asText(item.aggregated_output) || asText(item.stdout) + asText(item.stderr));
  const failed = item.status === 'failed' || Boolean(item.exit_code);
  readResult(line, id, { text, failed, rejected: item.status === 'declined' && /rejected by user/.test(text) });
}
