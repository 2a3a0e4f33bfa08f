import { shellOf } from '@touchstone/shell';
import { READERS, SEARCHERS, type ToolCall } from '../../evaluate/call.js';
import type { Outcome } from '../../evaluate/evaluator.js';
import { type Adapter, type Answer, type Fields, fieldsOf, HOOK_SCRIPT, type HookEvent, textOf } from '../adapter.js';

/** Any tool that is given a command counts as a shell, whatever its name. */
export function callOf({ tool_name: tool, tool_input: given }: Fields, agent?: string): ToolCall | undefined {
  const input = fieldsOf(given);
  const paths = [textOf(input.file_path ?? input.notebook_path)];
  const read = paths[0] || textOf(input.filePath ?? input.path);
  if (read && [...READERS, ...SEARCHERS].includes(textOf(tool))) return { action: 'read', paths: [read] };
  if (['Edit', 'MultiEdit', 'Write', 'NotebookEdit'].includes(textOf(tool))) {
    const edits = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
    const added = edits.map((edit) => textOf(edit.new_string ?? edit.content ?? edit.new_source)).join('\n');
    return { action: 'edit', paths, added, removed: edits.map((edit) => textOf(edit.old_string)).join('\n') };
  }
  const command = textOf(input.command ?? input.cmd);
  const isPowerShell = shellOf(textOf(tool), { agent, windows: process.platform === 'win32' }) === 'powershell';
  return command ? { action: 'command', command, shell: isPowerShell ? 'powershell' : undefined } : undefined;
}

export function outcomeOf({ hook_event_name: event, tool_response: response, error }: Fields): Outcome {
  const { stdout, stderr, interrupted } = fieldsOf(response);
  const output = [response, stdout, stderr, error].map(textOf).filter(Boolean).join('\n');
  return { failed: event === 'PostToolUseFailure' || interrupted === true, output };
}

/** Reads Claude Code's form of an event, which other agents have taken up. */
export function eventOf(input: Fields, call: ToolCall | undefined, outcome: () => Outcome): HookEvent | undefined {
  const { hook_event_name: name, stop_hook_active: again, source = 'startup' } = input;
  const where = { session: textOf(input.session_id), cwd: textOf(input.cwd) };
  // A session that is resumed or compacted has a past, which its state either holds or lacks.
  if (name === 'SessionStart' && (source === 'startup' || source === 'clear')) return { ...where, kind: 'start' };
  if (name === 'UserPromptSubmit') return { ...where, kind: 'prompt' };
  if (name === 'PreToolUse') return call && { ...where, kind: 'before', call };
  if (name === 'PostToolUse' || name === 'PostToolUseFailure')
    return call && { ...where, kind: 'after', call, outcome };
  if (name !== 'Stop') return undefined;
  const message = textOf(input.last_assistant_message);
  return { ...where, kind: 'stop', message, again: typeof again === 'boolean' ? again : undefined };
}

export function replyOf({ action, message, warning: systemMessage }: Answer, kind?: HookEvent['kind']): object {
  if (!action) return { systemMessage };
  if (kind === 'stop') return { systemMessage, decision: 'block', reason: message };
  const said =
    action === 'remind'
      ? { additionalContext: message }
      : { permissionDecision: action === 'ask' ? 'ask' : 'deny', permissionDecisionReason: message };
  return { systemMessage, hookSpecificOutput: { hookEventName: 'PreToolUse', ...said } };
}

export const claudeCode: Adapter = {
  name: 'Claude Code',
  settings: '.claude/settings.json',
  events: ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'Stop'],
  command: `node "$CLAUDE_PROJECT_DIR/${HOOK_SCRIPT}" claude-code`,
  canAsk: true,
  notes: [],
  read: (input) => eventOf(input, callOf(input), () => outcomeOf(input)),
  reply: (answer, kind) =>
    kind === 'stop' && answer.action === 'remind'
      ? {
          systemMessage: answer.warning,
          hookSpecificOutput: { hookEventName: 'Stop', additionalContext: answer.message },
        }
      : replyOf(answer, kind),
};
