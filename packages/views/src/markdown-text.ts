const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '|': '&#124;' };

/** Makes one line that renders as the text itself: no markup, link, image, HTML or new cell. */
export function markdownText(text: string): string {
  return (
    text
      .replace(/[\s\u0085]+/g, ' ')
      .trim()
      .replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD')
      // An underscore inside a word, as in Q4_K_M, is no markup.
      .replace(/[\\`*~$#@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu, '\\$&')
      // An interval keeps its bare brackets, as some viewers read escaped ones as a formula.
      .replace(/\[(?![+-]?\d\.\d\d, )|(?<=\])\(/g, '\\$&')
      .replace(/&(?=[#\w\\])|[<>|]/g, (character) => ENTITIES[character] ?? character)
  );
}

/** A table of texts. The columns for which `isFigure` holds are set flush right. */
export function markdownTable(
  header: readonly string[],
  rows: readonly (readonly string[])[],
  isFigure: (column: number) => boolean,
): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const rule = header.map((_, column) => (isFigure(column) ? '---:' : '---'));
  return [header.map(markdownText), rule, ...rows.map((row) => row.map(markdownText))].map(line).join('\n');
}
