import { headText } from '../../files/head-text.js';
import type { ReadStart, RecordReader } from '../../lines/line-source.js';
import { blocksIn, textIn } from '../../records/content.js';
import { digest } from '../../records/event-keys.js';
import { asObject, asObjects, asText, asTime, type JsonObject, parseObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import { Scribe } from '../../records/scribe.js';

interface State {
  /** Hashes of the ids of the last entries since the last prompt, in order. */
  readonly trail: readonly string[];
  /** The last prompts on this branch, each with the trail that led to it. */
  readonly prompts: readonly { readonly key: string; readonly trail: readonly string[] }[];
  /** The time of the last message, if it was a result. Words that were typed before then came mid-turn. */
  readonly working: number;
  /** Entries from before this time were copied from a session that is left out. */
  readonly omitBefore: number;
}

const TOOLS = { command: ['bash', 'powershell'], edit: ['edit', 'write'], read: ['read', 'grep', 'find', 'ls'] };
const SILENT = new Set<unknown>(
  'model_change thinking_level_change usage context_edit branch_summary custom label session_info'.split(' '),
);
const SKILL = /^<skill name="([^"]+)" location="[^"]+">\n([\s\S]*)\n<\/skill>(?:\n\n([\s\S]+))?$/;
/** Files that were named with `@` on the command line stand ahead of the words. */
const ATTACHED = /^<file name="[\s\S]*<\/file>\n?/;
const RAN = /(?:^|\n)Command (?:exited with code|aborted|timed out|terminated)[^\n]*$/;
const MAX_TRAIL = 16;
const MAX_FORKS = 32;

/** Whether a fork's history began in a project that is left out, or nothing can tell any more. */
function isFromLeftOut({ parentSession }: JsonObject, leaveOut: (folder: string) => boolean, depth = 0): boolean {
  if (!parentSession) return false;
  const parent = parseObject(headText(asText(parentSession)).split(/[\r\n]/)[0] ?? '');
  if (!parent?.cwd || depth > MAX_FORKS) return true;
  return leaveOut(asText(parent.cwd)) || isFromLeftOut(parent, leaveOut, depth + 1);
}

/** Notes an entry's place in the tree. One that does not follow the last has left a branch. */
function follow(scribe: Scribe<State>, { id, parentId }: JsonObject): void {
  if (!asText(id)) return;
  const short = (value: unknown): string => digest(asText(value)).slice(0, 8);
  const parent = short(parentId);
  let { trail = [parent], prompts = [] } = scribe.state;
  if (trail.at(-1) !== parent) {
    const index = prompts.findLastIndex((prompt) => prompt.trail.includes(parent));
    scribe.notice('rewind', prompts[index]?.key);
    [trail, prompts] = [[parent], index < 0 ? prompts : prompts.slice(0, index)];
    scribe.update({ working: undefined });
  }
  scribe.update({ trail: appended(trail, short(id), MAX_TRAIL), prompts });
}

function readPrompt(scribe: Scribe<State>, { content, timestamp }: JsonObject): void {
  const text = textIn(content).replace(ATTACHED, '');
  const [, skill, body = '', words = ''] = SKILL.exec(text) ?? [];
  const images = asObjects(content).filter(({ type }) => type === 'image').length;
  const key = skill
    ? scribe.person(`/skill:${skill} ${words}`, 'command')
    : scribe.person(text, Number(timestamp) < (scribe.state.working ?? 0) ? 'mid-turn' : 'prompt', images);
  if (skill) scribe.instruction('command', skill, body);
  const { trail = [], prompts } = scribe.state;
  if (key && trail.length > 0)
    scribe.update({ prompts: appended(prompts, { key, trail: trail.slice(0, -1) }), trail: trail.slice(-1) });
}

function readAssistant(scribe: Scribe<State>, { content, stopReason, errorMessage }: JsonObject): void {
  const isCut = stopReason === 'aborted' || stopReason === 'error';
  scribe.message(textIn(content));
  for (const { type, id, name, arguments: input } of asObjects(content)) {
    // The calls of a reply that was cut short are never run.
    if (type === 'toolCall' && isCut) scribe.count('toolCalls');
    else if (type === 'toolCall') scribe.call(asText(id), asText(name), input);
  }
  if (stopReason === 'aborted' || (isCut && /operation was aborted/.test(asText(errorMessage)))) scribe.interruption();
  else if (isCut) scribe.notice('api-error');
}

/** The instruction files in a system message, where the log records one. */
function instructionsIn({ sections }: JsonObject): Iterable<[path: string, text: string]> {
  const context = asText(asObject(sections).project_context);
  return blocksIn(context, /^<project_instructions path="(.*)">$/gm, () => '\n</project_instructions>');
}

function readMessage(scribe: Scribe<State>, message: JsonObject): void {
  const { role, content } = message;
  if (role === 'user') readPrompt(scribe, message);
  else if (role === 'assistant') readAssistant(scribe, message);
  else if (role === 'toolResult') {
    const [text, failed] = [textIn(content), message.isError === true];
    // A command that failed says how it ended. One that an extension blocked holds only the reason.
    const refused = failed && TOOLS.command.includes(asText(message.toolName)) && !RAN.test(text.trimEnd());
    scribe.result(asText(message.toolCallId), { text, failed, refused });
  } else if (role === 'bashExecution') {
    // With `!!` the person keeps a command from the model.
    if (!message.excludeFromContext) scribe.person(asText(message.command), 'shell');
  } else if (role === 'system')
    for (const [path, text] of instructionsIn(message)) scribe.instruction('log', path, text);
  else if (role === 'custom' || role === 'hookMessage') scribe.harness(textIn(content));
  else scribe.count('unknownLines');
  if (role !== 'system') scribe.update({ working: (role === 'toolResult' && Number(message.timestamp)) || undefined });
}

/** Starts turning pi's entries into events. They are known by their times, since an upgrade gives them new ids. */
export function openRecords(start: ReadStart): RecordReader {
  const scribe = new Scribe<State>(start, TOOLS);
  return scribe.reader((entry) => {
    const { type } = entry;
    const at = asTime(entry.timestamp);
    const time = Date.parse(at ?? '');
    if (type === 'session') {
      if (start.leaveOut && isFromLeftOut(entry, start.leaveOut)) scribe.update({ omitBefore: time });
      return;
    }
    const message = asObject(entry.message);
    const id = `${at ?? asText(entry.id)} ${message.timestamp}`;
    scribe.stamp({ id, at, omitted: time < (scribe.state.omitBefore ?? 0) });
    follow(scribe, entry);
    if (type === 'message') readMessage(scribe, message);
    else if (type === 'compaction') scribe.notice('compaction');
    else if (type === 'custom_message') scribe.harness(textIn(entry.content));
    else if (!SILENT.has(type)) scribe.count('unknownLines');
  });
}
