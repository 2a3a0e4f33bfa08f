import type { Span } from './passage.js';

/** A line of Markdown. Its span takes in its line end. */
export interface Line extends Span {
  readonly text: string;
  /** Front matter, a code fence or a comment: no place for a rule. */
  readonly isClosed: boolean;
}

/** A heading and the lines before the next one, of any level. The lines above the first heading have no title. */
export interface Section {
  readonly title: string;
  readonly lines: Line[];
}

/** A list item's indent, its marker and the space after it. */
export const ITEM = /^([ \t]*)([-*+]|\d{1,9}[.)])([ \t]+)(?=\S)/;
export const BREAK = /^ {0,3}([-*_=])(?:[ \t]*\1){2,}\s*$/;
export const CODE_SPAN = /(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g;

/** What ends the front matter, fence or comment that a line opens. */
function closerOf(line: string): RegExp | undefined {
  const fence = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
  if (fence) return new RegExp(`^[\\s>]*${fence}+\\s*$`);
  return /<!--(?!.*-->)/.test(line.replace(CODE_SPAN, '')) ? /-->/ : undefined;
}

/** A file's lines, short of a fence or comment that never ends. */
export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  const matter = /^\uFEFF?---[ \t]*\r?\n(?:[^\n]*\n)*?(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/.exec(text)?.[0].length ?? 0;
  let open: { closer: RegExp; at: number } | undefined;
  for (const { 0: whole, index: from } of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    const line = whole.replace(/^\uFEFF/, '').trimEnd();
    const wasOpen = open !== undefined || from < matter;
    const closer = wasOpen ? undefined : closerOf(line);
    if (closer) open = { closer, at: lines.length };
    else if (open?.closer.test(line)) open = undefined;
    const isClosed = wasOpen || open !== undefined || /^\s*<!--.*-->$/.test(line);
    lines.push({ text: line, from, to: from + whole.length, isClosed });
  }
  return lines.slice(0, open?.at);
}

export function sectionsOf(text: string): Section[] {
  const sections: Section[] = [{ title: '', lines: [] }];
  const lines = linesOf(text);
  for (const [index, line] of lines.entries()) {
    const isUnderlined = /^ {0,3}(?:=+|-{2,})$/.test(lines[index + 1]?.text ?? '') && !ITEM.test(line.text);
    const isLabel = /^\*\*[^*]+\*\*:?$/.test(line.text) && !lines[index - 1]?.text;
    const isHeading = /^ {0,3}#{1,6}\s/.test(line.text) || isLabel || (isUnderlined && /^\S/.test(line.text));
    if (isHeading && !line.isClosed) sections.push({ title: line.text, lines: [] });
    sections.at(-1)?.lines.push(line);
  }
  return sections;
}

/** The paths that Claude Code loads along with a file: those after an at sign, outside code and comments. */
export function importsOf(text: string): string[] {
  return linesOf(text)
    .filter(({ isClosed }) => !isClosed)
    .flatMap((line) => [...line.text.replace(CODE_SPAN, '`').matchAll(/(?:^|\s)[*_]*@((?:\\ |[^\s#*`])+)/g)])
    .map(([, path = '']) => path.replaceAll('\\ ', ' '));
}
