import { asObjects, asText, type JsonObject } from '../../records/json.js';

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
