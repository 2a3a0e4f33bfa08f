import { resolve } from 'node:path';
import type { ToolCall } from '../../evaluate/call.js';
import type { Outcome } from '../../evaluate/evaluator.js';
import {
  type Adapter,
  type Answer,
  DID_NOT_RUN,
  type Fields,
  fieldsOf,
  HOOK_SCRIPT,
  type HookEvent,
  textOf,
} from '../adapter.js';
import { callOf } from '../tool-call.js';

export const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'Stop'];

/** Ends a command. Copilot CLI, which runs Claude Code's entries too, refuses every call whose hook fails. */
export const OR_WARN = `|| echo '${JSON.stringify({ type: 'progress', message: DID_NOT_RUN, systemMessage: DID_NOT_RUN })}'`;

/** The parts of an event that each agent gives in its own way. */
interface Parts {
  readonly call: ToolCall | undefined;
  /** Where a command is run, if not in the session's folder. */
  readonly folder?: unknown;
  readonly outcome: () => Outcome;
  readonly message?: () => string;
}

export function outcomeOf({ hook_event_name: event, tool_response: response, error }: Fields): Outcome {
  const { stdout, stderr, interrupted } = fieldsOf(response);
  const output = [response, stdout, stderr, error].map(textOf).filter(Boolean).join('\n');
  return { failed: event === 'PostToolUseFailure' || interrupted === true, output };
}

/** Reads Claude Code's form of an event, which other agents have taken up. */
export function eventOf(
  input: Fields,
  { call, folder, outcome, message = () => textOf(input.last_assistant_message) }: Parts,
): HookEvent | undefined {
  const { hook_event_name: name, stop_hook_active: again, source = 'startup' } = input;
  const cwd = call?.action === 'command' && folder ? resolve(textOf(input.cwd), textOf(folder)) : textOf(input.cwd);
  const where = { session: textOf(input.session_id), cwd };
  // A session that is resumed or compacted has a past, which its state either holds or lacks.
  if (name === 'SessionStart' && (source === 'startup' || source === 'clear')) return { ...where, kind: 'start' };
  if (name === 'UserPromptSubmit') return { ...where, kind: 'prompt', text: textOf(input.prompt) };
  if (name === 'PreToolUse') return call && { ...where, kind: 'before', call };
  if (name === 'PostToolUse' || name === 'PostToolUseFailure') return { ...where, kind: 'after', call, outcome };
  if (name !== 'Stop') return undefined;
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
  entries: { events: EVENTS, command: `node "$CLAUDE_PROJECT_DIR/${HOOK_SCRIPT}" claude-code ${OR_WARN}`, timeout: 30 },
  canAsk: () => true,
  notes: [],
  read: (input) => eventOf(input, { call: callOf(input), outcome: () => outcomeOf(input) }),
  reply: (answer, kind) =>
    kind === 'stop' && answer.action === 'remind'
      ? {
          systemMessage: answer.warning,
          hookSpecificOutput: { hookEventName: 'Stop', additionalContext: answer.message },
        }
      : replyOf(answer, kind),
};
