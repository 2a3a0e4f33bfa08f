import type { PartReport } from './run-part.js';
import type { Share } from './summarise.js';

function columns(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join('  ')
      .trimEnd(),
  );
}

function percent(value: number): string {
  return `${Math.round(value * 100)}%`;
}

function figure(name: string, { count, of, value, interval }: Share): string[] {
  return [name, `${count}/${of}`, value === null ? '-' : percent(value), interval?.map(percent).join(' to ') ?? '-'];
}

/** A part's table: a row for each case, then its figures and the drops by gate. */
export function reportText({ part, cases, summary, gates, complete }: PartReport): string {
  const rows = cases.map(({ name, outcome, expected, found, matched }) => {
    const counts = outcome === 'not-judged' ? ['-', '-'] : [found.length, matched].map(String);
    return [name, outcome, String(expected), ...counts, found.join(', ')];
  });
  const { records = 0, ...drops } = gates;
  const byGate = Object.entries(drops).map(([gate, count]) => `${gate} ${count}`);
  return [
    `${part}: ${cases.length} cases, ${summary.notJudged} not judged${complete ? '' : ' (incomplete run)'}`,
    '',
    ...columns([['Case', 'Outcome', 'Expected', 'Found', 'Matched', 'Dimensions found'], ...rows]),
    '',
    ...columns([
      ['Figure', 'Count', 'Share', '95% interval'],
      figure('Session recall', summary.sessionRecall),
      figure('Finding precision', summary.findingPrecision),
      figure('Dimension agreement', summary.dimensionAgreement),
      figure('Near misses kept clean', summary.nearMissesKeptClean),
      figure('All clean cases kept clean', summary.allKeptClean),
    ]),
    '',
    `Stage A records: ${records}. By gate: ${byGate.join(', ')}.`,
  ].join('\n');
}
