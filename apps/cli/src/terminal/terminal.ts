import { environment } from '@touchstone/host';
import picocolors from 'picocolors';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { plain, streams, terminal } from './streams.js';

export * from './streams.js';

function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = environment();
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : Boolean(streams().stdout.isTTY) && TERM !== 'dumb';
}

type Colour = 'bold' | 'cyan' | 'dim' | 'green' | 'red' | 'yellow';

const painter =
  (name: Colour) =>
  (text: string): string => {
    const run = terminal();
    run.colours ??= picocolors.createColors(wantsColour());
    return run.colours[name](text);
  };

/** Colours for standard output. */
export const colour: Record<Colour, (text: string) => string> = {
  bold: painter('bold'),
  cyan: painter('cyan'),
  dim: painter('dim'),
  green: painter('green'),
  red: painter('red'),
  yellow: painter('yellow'),
};

export function oneLine(text: string): string {
  return plain(text.replace(/\s+/g, ' ').trim());
}

/** Writes lines of the result to standard output. */
export function print(...lines: string[]): void {
  streams().stdout.write(`${lines.join('\n')}\n`);
}

/** Waits for the reader, so that a long list never piles up in memory. False if the reader has left, as `head` does. */
export function write(text: string): Promise<boolean> {
  return new Promise((resolve) => streams().stdout.write(text, (error) => resolve(!error)));
}

export function printJson(value: object): void {
  print(JSON.stringify(value, null, 2));
}

/** Puts `prefix` ahead of a text and lines the rest up under it. It wraps only in a terminal. */
export function hang(prefix: string, text: string, continuation?: string): string {
  // Measuring a prefix is slow, and a long list in a pipe never needs it.
  if (!streams().stdout.isTTY && !text.includes('\n')) return prefix + text;
  const columns = Math.max(20, Math.min(streams().stdout.columns || 100, 120) - stringWidth(prefix));
  // Untrimmed, so that indented code stays so, though that leaves the space at a break on the next line.
  const wrap = (line: string): string =>
    wrapAnsi(line, columns, { hard: true, trim: false }).replace(/\n (?! )/g, '\n');
  const wrapped = streams().stdout.isTTY ? text.split('\n').map(wrap).join('\n') : text;
  return prefix + wrapped.replaceAll('\n', `\n${continuation ?? ' '.repeat(stringWidth(prefix))}`);
}

/** Lines up label and value pairs. */
export function fields(rows: readonly (readonly [label: string, value: string | undefined])[]): string[] {
  const shown = rows.filter(([, value]) => value);
  const width = Math.max(0, ...shown.map(([label]) => label.length)) + 2;
  return shown.map(([label, value = '']) => hang(colour.dim(label.padEnd(width)), value));
}

/** Lines up a table. The first `textColumns` are flush left, and the rest, which hold numbers, flush right. */
export function table(header: readonly string[], rows: readonly (readonly string[])[], textColumns = 1): string[] {
  const widths = header.map((name, column) =>
    rows.reduce((most, row) => Math.max(most, stringWidth(row[column] ?? '')), name.length),
  );
  const line = (cells: readonly string[]): string =>
    cells
      .map((cell, column) => {
        const padding = ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
        return column < textColumns ? cell + padding : padding + cell;
      })
      .join('  ')
      .trimEnd();
  return [colour.dim(line(header)), ...rows.map(line)];
}
