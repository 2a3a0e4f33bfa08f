import type { HookSight } from '../../lines/as-hooks.js';
import { asObject, asObjects, asText, type JsonObject, parseObject } from '../../records/json.js';
import { classifyInput, hasOtherSender, textsOf } from './classify-input.js';

/** A hook, a permission rule, the person or the tool's own validation turned the call down. */
const REFUSED =
  /^(?:(?:Error: )?(?:Hook )?PreToolUse:|\w+ operation blocked by hook|Permission (?:to use|for this)|The user doesn't want to|Claude requested permissions|This command requires approval|<tool_use_error>)/;
const FEEDBACK = /^(?:Stop hook feedback|Operation stopped by hook):/;

function hookWords({ type, attachment, message }: JsonObject): string | undefined {
  if (type === 'user') return textsOf(asObject(message).content).find((text) => FEEDBACK.test(text));
  const { type: kind, hookEvent, content, blockingError, stdout } = asObject(attachment);
  if (hookEvent === 'SessionStart') return undefined;
  if (kind === 'hook_blocking_error') return asText(asObject(blockingError).blockingError ?? blockingError);
  // A question to the person is logged nowhere else.
  if (kind === 'hook_success')
    return asText(asObject(parseObject(asText(stdout).trim())?.hookSpecificOutput).permissionDecisionReason);
  const speaks = kind === 'hook_additional_context' || kind === 'hook_system_message';
  return speaks ? [content].flat().map(asText).join('\n') : undefined;
}

/** The parts of a task's notification that say nothing of its work. */
const TASK_DETAILS = /^<(?:tool-use-id|output-file|usage)>.*\n/gm;

function diagnosticLines({ uri, diagnostics }: JsonObject): string[] {
  const file = asText(uri).split(/[\\/]/).at(-1);
  return asObjects(diagnostics).map(({ severity, message }) => `${file}: ${asText(severity)}: ${asText(message)}`);
}

/** What the editor, a background task or another agent told the agent. */
function toldIn(record: JsonObject): HookSight['told'] {
  const { type, files } = asObject(record.attachment);
  if (type === 'diagnostics')
    return { what: 'diagnostics', text: asObjects(files).flatMap(diagnosticLines).join('\n') };
  if (record.type !== 'user' || record.isCompactSummary) return undefined;
  const { kind, text } = classifyInput(asObject(record.message).content);
  return kind === 'harness' || (text && hasOtherSender(record))
    ? { what: 'harness', text: text.replace(TASK_DETAILS, '') }
    : undefined;
}

/** Whether the agent may only plan, where a record says. */
function isPlanning({ permissionMode, attachment }: JsonObject): boolean | undefined {
  const type = asText(asObject(attachment).type);
  if (type.startsWith('plan_mode')) return type !== 'plan_mode_exit';
  return typeof permissionMode === 'string' ? permissionMode === 'plan' : undefined;
}

/** Claude Code writes the folder and the branch on every record. It repeats the mode, so only a change is told. */
export function watchHooks(hasSubagentLogs: () => boolean): (record: JsonObject) => HookSight {
  let planning = false;
  return (record) => {
    const sight = hookSight(record);
    const { type, message } = asObject(record.data);
    const progress =
      type === 'agent_progress' && !hasSubagentLogs() ? { ...asObject(message), cwd: sight.cwd } : undefined;
    const mode = sight.cwd && !sight.inline ? isPlanning(record) : undefined;
    const change = mode === !planning ? ({ what: mode ? 'plan-mode' : 'plan-mode-off' } as const) : undefined;
    planning = mode ?? planning;
    const subagent = asText(asObject(record.toolUseResult).agentId);
    return { ...sight, progress, subagent, told: sight.inline ? undefined : (change ?? toldIn(record)) };
  };
}

function hookSight(record: JsonObject): HookSight {
  const { cwd, gitBranch, isSidechain, toolDenialKind, toolUseResult } = record;
  return {
    cwd: asText(cwd) || undefined,
    branch: typeof gitBranch === 'string' ? gitBranch.replace(/^HEAD$/, '') : undefined,
    inline: isSidechain ? { ...record, isSidechain: false } : undefined,
    said: hookWords(record),
    isRefusal: ({ failed, text }) =>
      failed && (Boolean(toolDenialKind) || REFUSED.test(text) || REFUSED.test(asText(toolUseResult))),
  };
}
