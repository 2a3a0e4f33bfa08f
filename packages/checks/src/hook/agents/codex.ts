import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { ToolCall } from '../../evaluate/call.js';
import { type Adapter, type Fields, fieldsOf, HOOK_SCRIPT, textOf } from '../adapter.js';
import { callOf, eventOf, outcomeOf, replyOf } from './claude-code.js';

/** The near one is nearly always enough. The far one has room for a command's longest output. */
const TAIL_BYTES = [64 * 1024, 4 * 1024 * 1024];

function patchOf(patch: string): ToolCall {
  const found = (lines: RegExp): string[] => Array.from(patch.matchAll(lines), ([, text = '']) => text.trimEnd());
  return {
    action: 'edit',
    paths: found(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm),
    deleted: [...found(/^\*\*\* Delete File: (.+)/gm), ...found(/^\*\*\* Update File: (.+)\r?\n\*\*\* Move to:/gm)],
    added: found(/^\+(.*)/gm).join('\n'),
    removed: found(/^-(.*)/gm).join('\n'),
  };
}

function tailOf(path: string, bytes: number): string {
  const file = openSync(path, 'r');
  const { size } = fstatSync(file);
  const tail = Buffer.allocUnsafe(Math.min(size, bytes));
  const length = readSync(file, tail, 0, tail.length, size - tail.length);
  closeSync(file);
  return tail.toString('utf8', 0, length);
}

/** Codex does not tell a hook how a command ended, but has just written that to its log. */
function hasFailed({ transcript_path: log, tool_use_id: id, tool_response: response }: Fields): boolean {
  try {
    for (const bytes of TAIL_BYTES) {
      const tail = tailOf(textOf(log), bytes);
      const at = tail.lastIndexOf(`"id":${JSON.stringify(id)}`);
      if (at < 0) continue;
      const { payload } = JSON.parse(tail.slice(tail.lastIndexOf('\n', at) + 1).split('\n', 1)[0] ?? '');
      return payload.item.status !== 'completed';
    }
  } catch {
    // The session keeps no log, or one of another form.
  }
  return /^Exit code: [^0]/.test(textOf(response));
}

/** Codex names no project folder to a hook, and may start it in one below. This works in every shell. */
const FIND_SCRIPT = `for(let d=path.resolve(),p;d!=p;p=d,d=path.dirname(d)){const f=path.join(d,'${HOOK_SCRIPT}');if(fs.existsSync(f)){require(f);break}}`;

export const codex: Adapter = {
  name: 'Codex',
  settings: '.codex/hooks.json',
  events: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'],
  command: `node -e "${FIND_SCRIPT}" codex`,
  canAsk: false,
  notes: [
    'Codex runs these hooks only in a trusted project, once you have approved them there with /hooks.',
    'Codex does not let a hook ask you. Where a check would ask, the call is refused and the agent is told to ask you.',
  ],
  read(input) {
    const call =
      input.tool_name === 'apply_patch' ? patchOf(textOf(fieldsOf(input.tool_input).command)) : callOf(input, 'codex');
    return eventOf(input, call, () => {
      const { failed, output } = outcomeOf(input);
      return { failed: failed || hasFailed(input), output };
    });
  },
  reply: replyOf,
};
