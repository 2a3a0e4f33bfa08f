import { GAP, patternOf, type SessionStep } from '@touchstone/views';

/** A long line counts as several. */
const LINE_LENGTH = 160;
const ROWS = new RegExp(`[^\\n]{0,${LINE_LENGTH}}\\n|[^\\n]{1,${LINE_LENGTH}}`, 'gu');
const LEAST_GAP = 3;

/** Keeps about `lines` lines from the two ends of a text, and the lines of the first place of each passage. */
export function fold(text: string, lines: number, passages: readonly string[]): Pick<SessionStep, 'text' | 'folded'> {
  const rows = text.match(ROWS) ?? [];
  if (rows.length < lines + LEAST_GAP) return { text };
  const ranges = passages.flatMap((passage) => {
    const found = patternOf(passage).exec(text);
    return found ? { from: found.index, to: found.index + found[0].length } : [];
  });
  const head = Math.ceil((lines * 2) / 3);
  const folded = { lines: 0, characters: 0 };
  let [shown, start, isInGap] = ['', 0, false];
  for (const [index, row] of rows.entries()) {
    const end = start + row.length;
    const isKept =
      index < head || index >= rows.length - (lines - head) || ranges.some(({ from, to }) => from < end && start < to);
    if (isKept) shown += row;
    else {
      if (!isInGap) shown += `${shown.endsWith('\n') ? '' : '\n'}${GAP}\n`;
      folded.lines += Number(row.endsWith('\n'));
      folded.characters += row.length;
    }
    [start, isInGap] = [end, !isKept];
  }
  return folded.characters > 0 ? { text: shown, folded } : { text };
}
