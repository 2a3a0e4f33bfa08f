import { blocksIn } from '../../records/content.js';
import { digest } from '../../records/event-keys.js';
import { asObject, asObjects, asText, type JsonObject, parseObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import type { Scribe, Stamp } from '../../records/scribe.js';

export interface Calls {
  /** Calls with no final status: a hash of each one's id, and the stamp of its message. */
  readonly unfinished: readonly { readonly id: string; readonly stamp: Stamp }[];
}

export const TOOLS = {
  command: ['run_shell_command'],
  edit: ['write_file', 'replace'],
  read: 'read_file read_many_files list_directory glob grep_search search_file_content web_fetch google_web_search'.split(
    ' ',
  ),
  delegate: ['invoke_agent', 'delegate_to_agent', 'codebase_investigator', 'generalist'],
  ask: ['ask_user'],
  track: ['write_todos', 'update_topic'],
};
const FINAL = new Set<unknown>(['success', 'error', 'cancelled']);
const DECLINED = /^(?:\[Operation Cancelled\].{0,12}User (?:denied|did not allow)|Tool ".*" was canceled by the user)/;
const CANCELLED = /^(?:\[Operation Cancelled\]|Operation interrupted or cancelled)/;
const REFUSED = /^(?:Tool execution (?:blocked|denied)|Agent execution stopped by hook|Command rejected)/;
const DISCOVERED = '\n\n--- Newly Discovered Project Context ---\n';
const FOOTER = /^(?:Exit Code|Signal|Background PIDs|Process Group PGID): /;

/** The instruction files in a text that Gemini CLI wrote. */
export const filesIn = (text: string): Iterable<[path: string, text: string]> =>
  blocksIn(text, /^--- Context from: (.+) ---$/gm, (path) => `--- End of Context from: ${path} ---`);

export const responsesIn = (parts: unknown): JsonObject[] =>
  asObjects([parts].flat().map((part) => asObject(part).functionResponse));

/** A command's status is `success` however it ends. Only the last lines of its result tell. */
function hasFailed(output: string): boolean {
  const lines = output.slice(-1000).split('\n');
  const footer = lines.slice(lines.findLastIndex((line) => !FOOTER.test(line)) + 1);
  return (
    /^Command was (?:automatically )?cancelled/.test(output) ||
    footer.some((line) => /^(?:Exit Code|Signal): (?!0$|\(none\)$)/.test(line))
  );
}

/** A text, and what the program appended to it between two marks. */
function split(text: string, opening: string, closing: string): [text: string, appended: string] {
  const at = text.endsWith(closing) ? text.lastIndexOf(opening) : -1;
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + opening.length, -closing.length)];
}

function readResult(scribe: Scribe, { id: given, name: tool, args, status, result }: JsonObject): void {
  const [id, name] = [asText(given), asText(tool)];
  const isCommand = TOOLS.command.includes(name);
  const { output, error } = asObject(responsesIn(result)[0]?.response);
  const [whole, said] = split(
    asText(error) || asText(output) || asText(result),
    '\n\n<hook_context>',
    '</hook_context>',
  );
  const raw = whole.replace(/^<untrusted_context[^>\n]*>\n(.*)\n<\/untrusted_context>/s, '$1').trimEnd();
  const [text, discovered] = isCommand ? [raw, ''] : split(raw, DISCOVERED, '\n--- End Project Context ---');
  const answers = name === 'ask_user' ? Object.values(asObject(parseObject(text)?.answers)).map(asText) : [];
  if ((status === 'cancelled' || error) && DECLINED.test(text)) scribe.reply(id, 'rejection', '');
  else if (status === 'cancelled' || CANCELLED.test(asText(error))) scribe.interruption();
  else if (answers.length > 0) scribe.reply(id, 'answer', answers.join('\n'));
  else {
    const failed = status === 'error' || Boolean(error) || (isCommand && hasFailed(text));
    const running = isCommand && /^Command (?:moved to|is running in) (?:the )?background/.test(text);
    scribe.result(id, { text, failed, running, refused: failed && REFUSED.test(text) });
    if (said && scribe.hearsHooks) scribe.harness(said);
    if (name === 'activate_skill' && !failed) scribe.instruction('command', asText(asObject(args).name) || name, text);
    for (const file of filesIn(discovered)) scribe.instruction('log', ...file);
  }
}

/** Reads one copy of a call. It has a result once its status is final. */
export function readCall(scribe: Scribe<Calls>, call: JsonObject, stamp: Stamp): void {
  const id = digest(asText(call.id));
  const others = scribe.state.unfinished?.filter((each) => each.id !== id);
  const isFinal = FINAL.has(call.status);
  scribe.update({ unfinished: isFinal ? others : appended(others, { id, stamp }) });
  scribe.call(asText(call.id), asText(call.name), call.args);
  if (isFinal) readResult(scribe, call);
}

/** Results come again as a `user` message. For a call that was cut short, or made for an editor, that is the only record. */
export function readResponses(scribe: Scribe<Calls>, content: unknown): void {
  for (const functionResponse of responsesIn(content)) {
    const call = scribe.state.unfinished?.find(({ id }) => id === digest(asText(functionResponse.id)));
    if (!call) continue;
    scribe.stamp(call.stamp);
    scribe.update({ unfinished: scribe.state.unfinished?.filter((each) => each !== call) });
    readResult(scribe, { ...functionResponse, result: { functionResponse } });
  }
}
