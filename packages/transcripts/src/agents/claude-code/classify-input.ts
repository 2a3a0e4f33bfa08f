import { asObject, asObjects, asText, type JsonObject } from '../../records/json.js';
import { inTag, isRelayed, withoutRelayed } from '../../records/relayed-text.js';

/** The blocks of a message, whose content may also be a plain string. */
export function blocksOf(content: unknown): JsonObject[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);
}

/** The text of each text block. */
export function textsOf(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return asObjects(content)
    .filter((block) => block.type === 'text')
    .map((block) => asText(block.text));
}

/** How many image blocks there are. */
export function imagesIn(content: unknown): number {
  return asObjects(content).filter((block) => block.type === 'image').length;
}

/** The text without the blocks that the harness injects. Linear, however many tags are left open. */
export function withoutInjected(text: string): string {
  if (!text.includes('<system-reminder>') && !text.includes('<ide_')) return text;
  const opening = /<(system-reminder|ide_opened_file|ide_selection)>/g;
  const unclosed = new Set<unknown>();
  let kept = '';
  let from = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const closing = `</${match[1]}>`;
    const end = unclosed.has(closing) ? -1 : text.indexOf(closing, match.index);
    if (end < 0) {
      unclosed.add(closing);
      continue;
    }
    kept += text.slice(from, match.index);
    from = end + closing.length;
    opening.lastIndex = from;
  }
  return kept + text.slice(from);
}

export const INTERRUPTED = '[Request interrupted by user';
export const PLAN_OPENING = 'Implement the following plan:';
export const SUMMARY_OPENING = 'This session is being continued from a previous conversation';

/** `harness`: a hook, task or other agent speaks. `local`: a command's output, or the caveat before it. */
type InputKind = 'prompt' | 'interruption' | 'command' | 'plan' | 'harness' | 'local' | 'empty';

const OPENINGS: readonly (readonly [InputKind, readonly string[]])[] = [
  ['interruption', [INTERRUPTED]],
  ['command', ['<command-name>', '<command-message>', '<bash-input>']],
  ['plan', [PLAN_OPENING]],
  ['local', ['<local-command-', '<bash-stdout>', '<bash-stderr>', 'Caveat: The messages below']],
  ['harness', ['Stop hook feedback:', 'Operation stopped by hook:', '{"task_id":']],
];

/** Rarer harness text. The counts take it for a prompt, but it never passes as the person's words. */
const OTHER_HARNESS = [
  /^<(?:[a-z-]{1,40}-hook|bash-notification|ide_diagnostics)>/,
  /^(?:Tool loaded\.|Unknown (?:skill|slash command): \S+)$/,
  new RegExp(`^${SUMMARY_OPENING}`),
];

/** Content that claims to come from the person. */
export interface Input {
  readonly kind: InputKind;
  /** All its text, less injected blocks. */
  readonly text: string;
  /** The part of a prompt that the person wrote. */
  readonly words: string;
  readonly images: number;
}

const NO_INPUT: Input = { kind: 'empty', text: '', words: '', images: 0 };

function kindOf(text: string): InputKind {
  if (isRelayed(text)) return 'harness';
  return OPENINGS.find(([, openings]) => openings.some((opening) => text.startsWith(opening)))?.[0] ?? 'prompt';
}

function wordsOf(block: string): string {
  const text = withoutInjected(block).trim();
  if (kindOf(text) !== 'prompt' || OTHER_HARNESS.some((pattern) => pattern.test(text))) return '';
  return text.startsWith('<user-memory-input>') ? (inTag(text, 'user-memory-input') ?? '') : withoutRelayed(text);
}

/** Says who wrote some content. Markers count only at the start, since a prompt can quote them. */
export function classifyInput(content: unknown): Input {
  const texts = textsOf(content);
  const images = imagesIn(content);
  if (texts.length === 0 && images === 0) return NO_INPUT;
  const text = withoutInjected(texts.join('\n')).trim();
  const words = texts.map(wordsOf).filter(Boolean).join('\n');
  return { kind: text === '' && images === 0 ? 'empty' : kindOf(text), text, words, images };
}

/** Whether a line or attachment says that another agent or a program sent it. `sdk` is also how an editor sends. */
export function hasOtherSender({ origin, promptSource }: JsonObject): boolean {
  return (asObject(origin).kind ?? (promptSource === 'system' ? 'system' : 'human')) !== 'human';
}

/** Whether a line or attachment is free of the marks that recent versions put on machine input. */
export function isHuman(record: JsonObject): boolean {
  return !record.isMeta && !hasOtherSender(record);
}
