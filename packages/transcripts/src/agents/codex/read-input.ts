import { digest } from '../../records/event-keys.js';
import { asObject, asObjects, asText, type JsonObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import { answersIn, classifyInput, type Input, wordsIn } from './classify-input.js';
import type { Line } from './line.js';

/** A part that is one element from end to end is Codex's own, whatever a new version names it. */
const ONE_ELEMENT = /^<([\w-]+)[\s>][\s\S]*<\/\1>$/;
const IMAGE_LABEL = /^(?:<image[^>]*>|<\/image>|The next image shows .*)$/;

function partsOf(content: unknown): JsonObject[] {
  return typeof content === 'string' ? [{ text: content }] : asObjects(content);
}

function imagesIn(parts: readonly JsonObject[]): number {
  return parts.filter(({ type }) => /image/i.test(asText(type))).length;
}

function textOf(part: JsonObject): string {
  const text = asText(part.text).trim();
  return IMAGE_LABEL.test(text) ? '' : text;
}

/** Emits AGENTS.md, unless it is the text in force: Codex records it in two places, and again after a compaction. */
export function readInstructions(line: Line, folder: string, raw: string): void {
  const text = raw.trim();
  if (!text || line.state.instructions === digest(text)) return;
  const path = line.redact(folder ? `${folder.replace(/[\\/]$/, '')}/AGENTS.md` : 'AGENTS.md');
  const key = line.key('instructions', text);
  if (folder && line.reading.leaveOut?.(folder)) line.omit(key);
  else line.emit(key, { kind: 'instruction', origin: 'log', path, text: line.redact(text) });
  if (!line.state.omitting) line.update({ instructions: digest(text) });
}

function readInjected(line: Line, input: Input): void {
  if (input.kind === 'instructions') readInstructions(line, input.name, input.text);
  else if (input.kind === 'harness') line.notice('harness');
  else if (input.kind === 'skill') {
    const [path, text] = [line.redact(input.name), line.redact(input.text)];
    line.emit(line.nextKey(input.text), { kind: 'instruction', origin: 'command', path, text });
  } else if (input.kind === 'shell') {
    line.count('commands');
    line.person(line.nextKey(input.text), 'shell', input.text);
  }
}

function totalOf(text: string): 'prompts' | 'answers' {
  return answersIn(text) === undefined ? 'prompts' : 'answers';
}

function readPrompt(line: Line, kind: 'prompt' | 'plan', text: string, images: number): void {
  const key = line.key('prompt', text);
  const answers = answersIn(text);
  const words = answers ?? wordsIn(text, line.state.imported);
  if (kind === 'plan') line.emit(key, { kind: 'plan', text: line.redact(text) });
  else if (text && !words && images === 0) line.emit(key, { kind: 'notice', what: 'harness' });
  else if (answers) line.person(key, 'answer', answers, images);
  else if (words || images > 0) line.person(key, line.state.phase === 'working' ? 'mid-turn' : 'prompt', words, images);
  line.update({ scope: key, unnamed: undefined, prompts: appended(line.state.prompts, key), stopped: undefined });
}

/** Reads a prompt as it was shown: a `user_message` event, or the `UserMessage` item of paginated history. */
export function readPromptEvent(line: Line, message: JsonObject): void {
  const parts = partsOf(message.message ?? message.content);
  const raw = parts.map(textOf).filter(Boolean).join('\n');
  const { provisional, lastPrompt, prompts } = line.state;
  const form = asText(message.type);
  if (lastPrompt && lastPrompt[0] !== form && lastPrompt[1] === digest(raw)) return;
  line.count(totalOf(raw));
  const input = classifyInput(raw);
  // Anything else is read from its model-facing copy.
  if (input.kind !== 'prompt' && input.kind !== 'plan') return;
  if (provisional) {
    line.count('prompts', -(provisional.count - (provisional.answers ?? 0)));
    line.count('answers', -(provisional.answers ?? 0));
    line.output.retracts = true;
    line.update({ scope: provisional.scope, prompts: prompts?.slice(0, -provisional.count), provisional: undefined });
  }
  const attached = [message.images, message.local_images].flatMap((list) => (Array.isArray(list) ? list : []));
  readPrompt(line, input.kind, input.text, imagesIn(parts) + attached.length);
  line.update({ promptEvent: 'this-turn', lastPrompt: [form, digest(raw)] });
}

/**
 * Reads a model-facing `user` message. Most are injected, or the copy of a prompt event that follows. Some logs have
 * no such events, so the person's words stand here unless one does follow.
 */
export function readUserItem(line: Line): void {
  const { payload } = line;
  const marks = asObject(payload.internal_chat_message_metadata_passthrough ?? payload).content_item_kinds;
  const kinds = Array.isArray(marks) ? marks.map((kind) => asText(kind).startsWith('user.')) : undefined;
  const parts = partsOf(payload.content);
  const typed = parts.filter((part, index) => {
    const input = classifyInput(textOf(part));
    if (input.kind === 'prompt' || input.kind === 'plan') {
      return kinds ? (kinds[index] ?? kinds.includes(true)) : !ONE_ELEMENT.test(textOf(part));
    }
    readInjected(line, input);
    return false;
  });

  const { promptEvent, provisional, scope } = line.state;
  if (promptEvent === 'this-turn' || (promptEvent && !kinds)) return;
  const raw = typed.map(textOf).filter(Boolean).join('\n');
  const input = classifyInput(raw);
  if ((input.kind !== 'prompt' && input.kind !== 'plan') || (!raw && imagesIn(typed) === 0)) return;
  line.count(totalOf(raw));
  const answers = (provisional?.answers ?? 0) + Number(totalOf(raw) === 'answers');
  line.update({
    provisional: { count: (provisional?.count ?? 0) + 1, answers, scope: provisional?.scope ?? scope ?? '' },
  });
  const alone = line.output.events.length === 0;
  readPrompt(line, input.kind, input.text, imagesIn(typed));
  // Taking this line back would take back whatever else it gave.
  line.output.tentative = alone && !line.state.away;
}
