import { createReadStream, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { Guard } from './guard.js';
import { describeRule, type GuardRule, RULES_NAME } from './guard-rule.js';
import { fieldsOf, hookCall } from './hook-call.js';

/** The one exit code that blocks. With any other, as after a crash, the agent shows the error and carries on. */
const BLOCK = 2;

function recordOf(line: string): ReturnType<typeof fieldsOf> {
  try {
    return fieldsOf(JSON.parse(line));
  } catch {
    return {};
  }
}

/** Shows a guard the calls that Claude Code has logged, short of the one that it is asking about. */
async function replay(guard: Guard, transcript: string, currentId: unknown): Promise<void> {
  for await (const line of createInterface({ input: createReadStream(transcript) })) {
    const { type, message, isSidechain, isMeta, isCompactSummary } = recordOf(line);
    if (isSidechain || isMeta || isCompactSummary) continue;
    const { content } = fieldsOf(message);
    const blocks = Array.isArray(content) ? content.map(fieldsOf) : [];
    if (type === 'user' && !blocks.some((block) => block.type === 'tool_result')) guard.endTurn();
    for (const block of type === 'assistant' ? blocks : []) {
      if (block.type !== 'tool_use') continue;
      if (block.id === currentId) return;
      const call = hookCall(block.name, block.input);
      if (call) guard.call(call);
    }
  }
}

/** The installed hook: reads one event from standard input, and returns the exit code. `folder` holds its rules. */
export async function runGuard(folder: string): Promise<number> {
  const input = fieldsOf(await json(process.stdin));
  const ending = input.hook_event_name === 'Stop';
  const call = hookCall(input.tool_name, input.tool_input);
  if (ending ? input.stop_hook_active : !call) return 0;

  const { rules }: { rules: GuardRule[] } = JSON.parse(readFileSync(join(folder, RULES_NAME), 'utf8'));
  const root = dirname(dirname(folder));
  const place = { root, cwd: typeof input.cwd === 'string' ? input.cwd : root, home: homedir() };
  const guard = new Guard(rules, place);
  // Reading the log is slow, so it waits for a call that would be stopped after an edit.
  const probe = new Guard(rules, place);
  probe.call({ action: 'edit', paths: [join(root, 'file')], added: '', removed: '' });
  if ((call ? probe.call(call) : probe.endTurn())?.type === 'required' && typeof input.transcript_path === 'string')
    await replay(guard, input.transcript_path, input.tool_use_id);
  const rule = call ? guard.call(call) : guard.endTurn();
  if (!rule) return 0;

  const message = `A rule of this project applies: ${describeRule(rule)}.${rule.reason ? ` Why: ${rule.reason}` : ''}`;
  const asks = 'decision' in rule && rule.decision === 'ask';
  if (asks && basename(dirname(folder)) === '.claude') {
    const decision = { hookEventName: 'PreToolUse', permissionDecision: 'ask', permissionDecisionReason: message };
    process.stdout.write(JSON.stringify({ hookSpecificOutput: decision }));
    return 0;
  }
  const next = rule.type === 'required' ? 'Run it now, and mend what it reports.' : 'Do not work round it.';
  process.stderr.write(`${message}\n${asks ? 'Ask the person to do this.' : next}\n`);
  return BLOCK;
}
