import type { ReadStart, RecordReader } from '../../lines/line-source.js';
import { timeAt } from '../../records/content.js';
import { digest } from '../../records/event-keys.js';
import { asObject, asObjects, asText, type JsonObject } from '../../records/json.js';
import { Scribe } from '../../records/scribe.js';

interface State {
  /** A hash of the last prompt, which OpenCode may send again by itself after a compaction. */
  readonly prompt: string;
  readonly compacted: boolean;
  /** The next reply holds a command that the person ran. */
  readonly byPerson: boolean;
}

const TOOLS = {
  command: ['bash', 'shell'],
  edit: ['edit', 'write', 'multiedit', 'patch', 'apply_patch'],
  read: ['read', 'glob', 'grep', 'list', 'lsp', 'webfetch', 'websearch', 'codesearch'],
  delegate: ['task'],
  ask: ['question'],
  track: ['todowrite', 'todoread'],
};
const RUN_BY_PERSON = 'The following tool was executed by the user';
const REJECTED = /^(?:Error: )?The user (?:rejected permission|dismissed this question)(?:.*?feedback: ([\s\S]*))?/;
const CUT_SHORT = /Tool execution (?:was )?(?:aborted|interrupted)/;

/** `opencode run` quotes an argument that has a space in it. */
function unquoted(text: string): string {
  const inner = text.slice(1, -1);
  return text === `"${inner}"` && inner.includes(' ') && !/(?<!\\)"/.test(inner) ? inner.replaceAll('\\"', '"') : text;
}

/**
 * A session's messages with no more than the reader needs, since the rest changes after the event. Each has the folder
 * of the next reply, which in a fork may be another project's. A text that is still being written is left for later.
 */
export function recordsOf(messages: readonly JsonObject[]): JsonObject[] {
  let cwd: unknown;
  const backwards = messages.toReversed().map((message, index) => {
    const { role, time, error, summary, path } = asObject(message.info);
    const { created, completed } = asObject(time);
    const isOpen = (part: JsonObject): boolean =>
      part.type === 'text' && 'time' in part && !asObject(part.time).end && !completed && !error;
    const parts = asObjects(message.parts).filter((part) => index > 0 || role === 'user' || !isOpen(part));
    cwd = asObject(path).cwd ?? cwd;
    return { role, created, cwd, error: asObject(error).name, isSummary: summary === true, parts };
  });
  return backwards.reverse();
}

function readUser(scribe: Scribe<State>, parts: readonly JsonObject[]): void {
  const texts = parts.filter(({ type, ignored }) => type === 'text' && !ignored);
  const joined = (some: readonly JsonObject[]): string => some.map(({ text }) => asText(text)).join('\n');
  const words = unquoted(joined(texts.filter(({ synthetic }) => !synthetic)).trim());
  const images = parts.filter(({ type, mime }) => type === 'file' && asText(mime).startsWith('image/')).length;
  const isResent = scribe.state.compacted && scribe.state.prompt === digest(words);
  const compacted = parts.find(({ type }) => type === 'compaction');
  const byPerson = joined(texts) === RUN_BY_PERSON;
  if (compacted) scribe.notice('compaction');
  else if ((words || images > 0) && !isResent) {
    scribe.person(words, 'prompt', images);
    scribe.update({ prompt: digest(words) });
  } else if (texts.length > 0 && !byPerson) scribe.harness(joined(texts));
  scribe.update({ compacted: compacted?.overflow === true || undefined, byPerson: byPerson || undefined });
}

/** Reading a file may bring the instructions of its folder, at the end of the output. */
function readLoaded(scribe: Scribe<State>, output: string, loaded: unknown): void {
  const reminder = output.slice(output.lastIndexOf('<system-reminder>\n')).replace(/<\/system-reminder>\s*$/, '');
  const [, ...pieces] = reminder.split(/^Instructions from: (.+)$/m);
  for (let at = 0; at < pieces.length; at += 2) {
    const [path = '', text = ''] = pieces.slice(at, at + 2);
    if ([loaded].flat().includes(path)) scribe.instruction('log', path, text);
  }
}

function readTool(scribe: Scribe<State>, { callID, tool, state }: JsonObject): void {
  const [id, name] = [asText(callID), asText(tool)];
  const { status, input, output, error, metadata } = asObject(state);
  const { exit, answers, loaded } = asObject(metadata);
  const isCommand = TOOLS.command.includes(name);
  if (status === 'pending') return;
  scribe.call(id, name, input);
  const rejected = REJECTED.exec(asText(error));
  if (rejected) scribe.reply(id, 'rejection', rejected[1] ?? '');
  else if (status === 'error')
    scribe.result(id, { text: asText(error), failed: true, refused: isCommand && !CUT_SHORT.test(asText(error)) });
  else if (name === 'question' && Array.isArray(answers))
    scribe.reply(id, 'answer', answers.flat().map(asText).join('\n'));
  else if (status === 'completed') {
    // A command that was killed has an exit code of null.
    scribe.result(id, { text: asText(output), failed: isCommand && exit !== undefined && exit !== 0 });
    if (name === 'skill') scribe.instruction('command', asText(asObject(input).name), asText(output));
    if (name === 'read') readLoaded(scribe, asText(output), loaded);
  }
}

function readAssistant(scribe: Scribe<State>, parts: readonly JsonObject[], error: unknown): void {
  for (const part of parts) {
    if (part.type === 'text' && !part.synthetic && !part.ignored) scribe.message(asText(part.text));
    else if (part.type !== 'tool') continue;
    else if (scribe.state.byPerson) scribe.person(asText(asObject(asObject(part.state).input).command), 'shell');
    else readTool(scribe, part);
  }
  if (error === 'MessageAbortedError') scribe.interruption();
  else if (error) scribe.notice('api-error');
}

/** Starts turning OpenCode's messages into events. They are known by their times, since a fork gives them new ids. */
export function openRecords(start: ReadStart): RecordReader {
  const scribe = new Scribe<State>(start, TOOLS);
  return scribe.reader(({ role, created, cwd, error, isSummary, parts }) => {
    scribe.stamp({ id: String(created), at: timeAt(created) });
    scribe.moveTo(asText(cwd) || (start.info.cwd ?? ''));
    if (role === 'user') readUser(scribe, asObjects(parts));
    else if (role !== 'assistant') scribe.count('unknownLines');
    else if (!isSummary) readAssistant(scribe, asObjects(parts), error);
  });
}
