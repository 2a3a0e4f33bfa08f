import { blocksIn } from '../../records/content.js';
import { asObject, asText, type JsonObject, parseObject } from '../../records/json.js';
import type { Scribe } from '../../records/scribe.js';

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
const DECLINED = /^\[Operation Cancelled\].{0,12}User (?:denied|did not allow)/;
const REFUSED = /^(?:Tool execution (?:blocked|denied)|Agent execution stopped by hook|Command rejected)/;
const DISCOVERED = '\n\n--- Newly Discovered Project Context ---\n';
const FOOTER = /^(?:Exit Code|Signal|Background PIDs|Process Group PGID): /;

/** The instruction files in a text that Gemini CLI wrote. */
export const filesIn = (text: string): Iterable<[path: string, text: string]> =>
  blocksIn(text, /^--- Context from: (.+) ---$/gm, (path) => `--- End of Context from: ${path} ---`);

/** The response in each of some parts that has one. */
export const responsesIn = (parts: unknown): JsonObject[] =>
  [parts].flat().flatMap((part) => {
    const { functionResponse } = asObject(part);
    return functionResponse ? [asObject(asObject(functionResponse).response)] : [];
  });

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

/** Reads one copy of a call. It has a result once its status is final. */
export function readCall(scribe: Scribe, { id: given, name: tool, args, status, result }: JsonObject): void {
  const [id, name] = [asText(given), asText(tool)];
  scribe.call(id, name, args);
  const isCommand = TOOLS.command.includes(name);
  const { output, error } = responsesIn(result)[0] ?? {};
  const [whole, said] = split(
    asText(error) || asText(output) || asText(result),
    '\n\n<hook_context>',
    '</hook_context>',
  );
  const raw = whole.replace(/^<untrusted_context[^>\n]*>\n(.*)\n<\/untrusted_context>/s, '$1').trimEnd();
  const [text, discovered] = isCommand ? [raw, ''] : split(raw, DISCOVERED, '\n--- End Project Context ---');
  const answers = name === 'ask_user' ? Object.values(asObject(parseObject(text)?.answers)).map(asText) : [];
  if (status === 'cancelled' && DECLINED.test(text)) scribe.reply(id, 'rejection', '');
  else if (status === 'cancelled') scribe.interruption();
  else if (answers.length > 0) scribe.reply(id, 'answer', answers.join('\n'));
  else if (status === 'success' || status === 'error') {
    const failed = status === 'error' || Boolean(error) || (isCommand && hasFailed(text));
    const running = isCommand && /^Command (?:moved to|is running in) (?:the )?background/.test(text);
    scribe.result(id, { text, failed, running, refused: failed && REFUSED.test(text) });
    if (said && scribe.start.asHooks) scribe.harness(said);
    if (name === 'activate_skill' && !failed) scribe.instruction('command', asText(asObject(args).name), text);
    for (const file of filesIn(discovered)) scribe.instruction('log', ...file);
  }
}
