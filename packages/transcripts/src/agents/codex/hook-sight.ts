import { posix } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import type { HookSight } from '../../lines/as-hooks.js';
import { asObject, asObjects, asText, type JsonObject, parseObject } from '../../records/json.js';
import { envelopeOf } from './line.js';

/** Codex does not mark these as failures. A script that meets one reports it as its own error. */
const REFUSED = /^(?:Script error:\s+(?:Error: )?)?(?:(?:Command|Tool call) blocked by PreToolUse hook|patch rejected)/;

/** The output of `spawn_agent`. */
const SPAWNED = /^\{"agent_id": ?"([\w-]+)"/;

/** A Stop hook speaks in the person's place. Any other speaks as the developer, with a tag of its own or none. */
function hookWords({ type, role, content }: JsonObject): string | undefined {
  if (type !== 'message' || role === 'assistant') return undefined;
  const isHooks = (text: string): boolean => /^<hook_/.test(text) || (role === 'developer' && !text.startsWith('<'));
  const parts = asObjects(content).map(({ text }) => asText(text).trim());
  return parts.filter(isHooks).join('\n');
}

function workdirOf({ arguments: given, action, item }: JsonObject): string {
  const input = parseObject(asText(given)) ?? asObject(action);
  const step = asText(asObject(item).cwd).replace(/^file:\/\/(?:\/(?=[a-z]:))?(.*)/i, (_, path) => unescapeUrl(path));
  return asText(input.workdir ?? input.working_directory) || step;
}

/** Codex states the branch once, the folder at each turn, and a command's own folder in its call. */
export function watchHooks(): (record: JsonObject) => HookSight {
  let folder: string | undefined;
  let hasBegun = false;
  return (record) => {
    const { type, payload } = envelopeOf(record);
    const isHeader = type === 'session_meta' && !hasBegun;
    hasBegun ||= isHeader;
    if (isHeader || type === 'turn_context') folder = asText(payload.cwd) || folder;
    const workdir = workdirOf(payload);
    return {
      cwd: /^(?:[a-z]:)?[\\/]/i.test(workdir) ? workdir : workdir && folder ? posix.join(folder, workdir) : folder,
      branch: (isHeader && asText(asObject(payload.git).branch)) || undefined,
      said: hookWords(payload),
      subagent: SPAWNED.exec(asText(payload.output))?.[1],
      isRefusal: ({ text }) => REFUSED.test(text),
    };
  };
}
