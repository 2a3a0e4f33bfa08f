import type { ReadStart, RecordReader } from '../../lines/line-source.js';
import { blocksIn } from '../../records/content.js';
import { digest } from '../../records/event-keys.js';
import { asObject, asObjects, asText, asTime, type JsonObject, parseObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import { type Outcome, Scribe } from '../../records/scribe.js';

interface OpenCall {
  /** A hash of its id, which is all that the state may hold. */
  readonly id: string;
  /** It is a question, a command, or a look at the shell with this hash. */
  readonly asks?: boolean;
  readonly shell?: string;
  readonly declined?: boolean;
}

interface State {
  readonly open: readonly OpenCall[];
  /** Commands that outlived their calls. */
  readonly running: readonly { readonly shell: string; readonly id: string }[];
  /** A hash of the instructions that were last recorded. */
  readonly instructions: string;
  /** A hash of the reason with which a hook has just sent the agent back. */
  readonly sentBack: string;
}

const TOOLS = {
  command: ['bash', 'powershell'],
  edit: ['edit', 'create', 'apply_patch', 'str_replace', 'insert'],
  read: ['view', 'grep', 'rg', 'glob', 'web_fetch', 'web_search', 'fetch_copilot_cli_documentation'],
  delegate: ['task'],
  ask: ['ask_user'],
  track: ['report_intent', 'update_todo'],
};
const SHELL_TOOL = /^(?:(?:read|write)_)?(?:bash|powershell)$/;
const EXITED = /<(?:exited|[^<>\n]* (?:completed|exited)) with exit code (-?\d+)>\s*$/;
const RUNNING = /<[^<>\n]*shellId: ([\w-]+)[^\n]*>\s*$/;
const ANSWER = /^User (?:responded|selected): /;
const KNOWN =
  /^(?:session|assistant|hook|permission|subagent|skill|tool|system|model|mcp|external_tool|human_response|tool_search)\./;

function readPrompt(scribe: Scribe<State>, data: JsonObject): void {
  const { content, source = 'user', isAutopilotContinuation, delivery, attachments } = data;
  const text = asText(content);
  const isHooks = scribe.state.sentBack === digest(text.trim());
  scribe.update({ sentBack: undefined });
  if (asText(source).startsWith('skill-')) scribe.instruction('command', asText(source).slice('skill-'.length), text);
  else if ((source && source !== 'user') || isAutopilotContinuation || isHooks) scribe.harness(text);
  else {
    const images = asObjects(attachments).filter(({ mimeType }) => asText(mimeType).startsWith('image/')).length;
    scribe.person(text, delivery === 'steering' ? 'mid-turn' : 'prompt', images);
  }
}

/** The system prompt is recorded again with each turn. It holds the files' texts, and not their names. */
function readSystemPrompt(scribe: Scribe<State>, prompt: string): void {
  const texts = [...blocksIn(prompt, /^<custom_instruction>$/gm, () => '</custom_instruction>')].map(
    ([, text]) => text,
  );
  const instructions = digest(...texts);
  if (instructions === scribe.state.instructions) return;
  scribe.update({ instructions });
  for (const [index, text] of texts.entries()) scribe.instruction('log', `custom instructions ${index + 1}`, text);
}

function readCall(scribe: Scribe<State>, id: string, { toolName, arguments: given }: JsonObject): void {
  const name = asText(toolName);
  const input = parseObject(asText(given)) ?? given;
  // Early versions have one tool for files, whose `command` says what it does.
  scribe.call(id, (name === 'str_replace_editor' && asText(asObject(input).command)) || name, input);
  const shell = SHELL_TOOL.test(name) ? digest(asText(asObject(input).shellId)) : undefined;
  if (shell || name === 'ask_user')
    scribe.update({ open: appended(scribe.state.open, shell ? { id, shell } : { id, asks: true }) });
}

/** A command can outlive its call. The look at its shell that finds it ended then gives the command's result. */
function readShellResult(scribe: Scribe<State>, { id, shell }: OpenCall, outcome: Outcome, stated: unknown): void {
  const { running = [] } = scribe.state;
  const exitCode = stated ?? EXITED.exec(outcome.text.slice(-200))?.[1];
  const failed = outcome.failed || Boolean(Number(exitCode ?? 0));
  const earlier = running.find((each) => each.shell === shell);
  const goesOn = !earlier && exitCode === undefined && !failed && RUNNING.exec(outcome.text.slice(-500))?.[1];
  if (goesOn) scribe.update({ running: appended(running, { shell: digest(goesOn), id }) });
  if (earlier && exitCode !== undefined) {
    scribe.update({ running: running.filter((each) => each !== earlier) });
    scribe.result(earlier.id, { ...outcome, failed });
  } else scribe.result(id, { ...outcome, failed, running: Boolean(goesOn) });
}

function readResult(scribe: Scribe<State>, id: string, { success, result, error, shellExecution }: JsonObject): void {
  const { open = [] } = scribe.state;
  const call = open.findLast((each) => each.id === id);
  if (call) scribe.update({ open: open.filter((each) => each.id !== id) });
  const { message, code } = asObject(error);
  const text = asText(asObject(result).content) || asText(message);
  const outcome = { text, failed: success === false, refused: code === 'denied' };
  if (call?.declined) return;
  if (call?.asks && ANSWER.test(text)) scribe.reply(id, 'answer', text.replace(ANSWER, ''));
  else if (code === 'rejected') scribe.reply(id, 'rejection', '');
  else if (call?.shell) readShellResult(scribe, call, outcome, asObject(shellExecution).exitCode);
  else scribe.result(id, outcome);
}

function readPermission(scribe: Scribe<State>, id: string, { kind, feedback }: JsonObject): void {
  if (kind !== 'denied-interactively-by-user') return;
  scribe.reply(id, 'rejection', asText(feedback));
  scribe.update({ open: appended(scribe.state.open, { id, declined: true }) });
}

function readHook(scribe: Scribe<State>, { decision, reason, additionalContext }: JsonObject): void {
  if (decision === 'block' && asText(reason)) scribe.update({ sentBack: digest(asText(reason).trim()) });
  if (scribe.hearsHooks && asText(additionalContext)) scribe.harness(asText(additionalContext));
}

function readEvent(scribe: Scribe<State>, type: string, data: JsonObject): void {
  const id = digest(asText(data.toolCallId));
  if (type === 'user.message') readPrompt(scribe, data);
  else if (type === 'assistant.message') scribe.message(asText(data.content));
  else if (type === 'tool.execution_start') readCall(scribe, id, data);
  else if (type === 'tool.execution_complete') {
    if (!data.isUserRequested) readResult(scribe, id, data);
  } else if (type === 'tool.user_requested') scribe.person(asText(asObject(data.arguments).command), 'shell');
  else if (type === 'permission.completed') readPermission(scribe, id, asObject(data.result));
  else if (type === 'abort' && data.reason !== 'autopilot_credit_limit') scribe.interruption();
  else if (type === 'hook.end') readHook(scribe, asObject(data.output));
  else if (type === 'skill.invoked') scribe.instruction('command', asText(data.name), asText(data.content));
  else if (type === 'system.notification') scribe.harness(asText(data.content));
  else if (type === 'session.compaction_complete' && data.success !== false) scribe.notice('compaction');
  else if (type === 'session.error') scribe.notice('api-error');
  else if (type !== 'abort' && !KNOWN.test(type)) scribe.count('unknownLines');
}

/** Starts turning Copilot CLI's events into ours. */
export function openRecords(start: ReadStart): RecordReader {
  const scribe = new Scribe<State>(start, TOOLS);
  return scribe.reader((event) => {
    const [type, data, at] = [asText(event.type), asObject(event.data), asTime(event.timestamp)];
    const bySubagent = type !== 'subagent.started' && Boolean(event.agentId ?? data.parentToolCallId);
    scribe.stamp({ id: `${asText(event.id)} ${at}`, at, bySubagent });
    if (type === 'subagent.started' && !scribe.start.inFull) scribe.notice('subagent');
    else if (type === 'system.message') {
      if (!bySubagent) readSystemPrompt(scribe, asText(data.content));
    } else if (type === 'session.start' || type === 'session.resume' || type === 'session.context_changed') {
      const { cwd, branch } = asObject(data.context ?? data);
      if (!bySubagent) scribe.moveTo(asText(cwd), asText(branch) || undefined);
    } else readEvent(scribe, type, data);
  });
}
