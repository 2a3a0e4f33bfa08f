import stringWidth from 'string-width';
import { oneLine, streams, table } from '../terminal/terminal.js';

const LABEL_WIDTH = 34;

function shorten(text: string): string {
  if (stringWidth(text) <= LABEL_WIDTH) return text;
  const points = [...text].slice(0, LABEL_WIDTH);
  while (stringWidth(points.join('')) >= LABEL_WIDTH) points.pop();
  return `${points.join('')}…`;
}

/** A table of a label and figures. Columns that would not fit the terminal go on in a further table below. */
export function foldedTable(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const lines = [header, ...rows].map(([label = '', ...cells]) => [shorten(oneLine(label)), ...cells]);
  const widthOf = (column: number): number => Math.max(...lines.map((line) => stringWidth(line[column] ?? '')));
  const room = (streams().stdout.columns || 100) - widthOf(0);
  const parts: number[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (let column = 1; column < header.length; column++) {
    const width = widthOf(column) + 2;
    if (used + width > room) {
      parts.push([0]);
      used = 0;
    }
    parts.at(-1)?.push(column);
    used += width;
  }
  return parts.flatMap((columns) => {
    const [top = [], ...rest] = lines.map((line) => columns.map((column) => line[column] ?? ''));
    return ['', ...table(top, rest)];
  });
}
