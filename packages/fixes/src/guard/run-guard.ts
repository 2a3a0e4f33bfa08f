import { createReadStream, existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { checkedOut } from './checked-out.js';
import { Guard } from './guard.js';
import { describeRule, type GuardRule, RULES_NAME, type ToolCall } from './guard-rule.js';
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

/** A logged call, or else the start of a turn. */
interface Logged {
  readonly at: string;
  readonly call?: ToolCall;
}

/** What one of Claude Code's logs holds, short of the call that it is asking about. */
async function* loggedIn(file: string, currentId: unknown): AsyncIterable<Logged> {
  let at = '';
  for await (const line of createInterface({ input: createReadStream(file) })) {
    const { type, message, timestamp, isSidechain, isMeta, isCompactSummary } = recordOf(line);
    if (isMeta || isCompactSummary) continue;
    // The order within one log holds, whatever its clock says.
    if (typeof timestamp === 'string' && timestamp > at) at = timestamp;
    const { content } = fieldsOf(message);
    const blocks = Array.isArray(content) ? content.map(fieldsOf) : [];
    if (type === 'user' && !isSidechain && !blocks.some((block) => block.type === 'tool_result')) yield { at };
    for (const block of type === 'assistant' ? blocks : []) {
      if (block.type !== 'tool_use') continue;
      if (block.id === currentId) return;
      const call = hookCall(block.name, block.input);
      if (call) yield { at, call };
    }
  }
}

/** Shows a guard a session's calls in the order of time. Its subagents have logs of their own, and share its files. */
async function replay(guard: Guard, transcript: string, currentId: unknown): Promise<void> {
  const folder = join(transcript.replace(/\.jsonl$/, ''), 'subagents');
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const logged: Logged[] = [];
  for (const file of [transcript, ...names.flatMap((name) => (name.endsWith('.jsonl') ? join(folder, name) : []))])
    for await (const one of loggedIn(file, currentId)) logged.push(one);
  for (const { call } of logged.sort((a, b) => Number(a.at > b.at) - Number(a.at < b.at))) {
    if (call) guard.call(call);
    else guard.endTurn();
  }
}

/** The installed hook: reads one event from standard input, and returns the exit code. `folder` holds its rules. */
export async function runGuard(folder: string): Promise<number> {
  const input = fieldsOf(await json(process.stdin));
  const ending = input.hook_event_name === 'Stop';
  const agent = basename(dirname(folder)) === '.claude' ? 'claude-code' : 'codex';
  const call = hookCall(input.tool_name, input.tool_input, { agent, windows: process.platform === 'win32' });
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
  const branchIn = (inner: string): string | undefined =>
    checkedOut(
      resolve(
        place.cwd,
        inner.replace(/^(?:~|\$HOME|\$\{HOME\})(?=[\\/]|$)/, () => place.home),
      ),
    );
  const rule = call ? guard.call(call, place, branchIn) : guard.endTurn();
  if (!rule) return 0;

  const message = `A rule of this project applies: ${describeRule(rule)}.${rule.reason ? ` Why: ${rule.reason}` : ''}`;
  const asks = 'decision' in rule && rule.decision === 'ask';
  const decide = (permissionDecision: string, permissionDecisionReason: string): number => {
    const decision = { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason };
    process.stdout.write(JSON.stringify({ hookSpecificOutput: decision }));
    return 0;
  };
  if (asks && agent === 'claude-code') return decide('ask', message);
  const next = rule.type === 'required' ? 'Run it now, and mend what it reports.' : 'Do not work round it.';
  const reason = `${message}\n${asks ? 'Ask the person to do this.' : next}`;
  // Copilot CLI runs Claude Code's entries too, and drops the reason that comes with an exit code.
  if (call && agent === 'claude-code' && process.env.COPILOT_PROJECT_DIR) return decide('deny', reason);
  process.stderr.write(`${reason}\n`);
  return BLOCK;
}
