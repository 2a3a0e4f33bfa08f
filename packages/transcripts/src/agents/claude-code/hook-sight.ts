import type { HookSight } from '../../lines/as-hooks.js';
import { asObject, asText, type JsonObject, parseObject } from '../../records/json.js';
import { textsOf } from './classify-input.js';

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

/** Claude Code writes the folder and the branch on every record. */
export function hookSight(record: JsonObject): HookSight {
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
