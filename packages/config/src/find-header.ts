import { nearestName } from './nearest-name.js';

const DELIMITERS = [',', ';', '\t'];
/** How far down a header is looked for, below a title or notes. */
const HEADER_LINES = 50;

/** The line and delimiter that name the most columns, since a title above the header may name one too. */
export function findHeader(
  lines: readonly string[],
  columns: readonly string[],
): { at: number; delimiter: string } | undefined {
  const candidates = lines.slice(0, HEADER_LINES).flatMap((line, at) =>
    DELIMITERS.map((delimiter) => {
      const named = new Set(line.split(delimiter).map((cell) => nearestName(cell.replaceAll('"', ''), columns)));
      named.delete(undefined);
      return { at, delimiter, named: named.size };
    }),
  );
  return candidates.filter(({ named }) => named > 0).sort((a, b) => b.named - a.named)[0];
}
