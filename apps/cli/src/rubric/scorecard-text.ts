import {
  describeEstimate,
  describeFinding,
  describeNotice,
  describeRun,
  describeSafety,
  figure,
  type Group,
  groupName,
  itemName,
  type Language,
  type Master,
  type Scorecard,
  signed,
  WORDS,
} from '@touchstone/core';
import stringWidth from 'string-width';
import { colour, fields, hang, oneLine, streams, table } from '../terminal/terminal.js';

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

const TINTS = { yes: 'green', conditional: 'yellow', no: 'red', incomplete: 'yellow' } as const;

/** A group's name, with its quantisation. */
export function masterTitle(master: Master): string {
  return colour.bold(oneLine(groupName(master) + (master.quant && ` (${master.quant})`)));
}

/** The recommendation, and the percentage where there is one. */
export function resultText({ recommendation, pct, sum, max, level }: Master, lang: Language): string {
  const words = WORDS[lang];
  const verdict = colour[TINTS[recommendation]](words[recommendation]);
  return level ? `${verdict}, ${figure(pct, 1, '%')} (${sum}/${max}), ${words[level]}` : verdict;
}

function masterLines(master: Master, lang: Language): string[] {
  const words = WORDS[lang];
  const { ttft_p50, decode_med } = master.perf;
  const speed = [
    ...(ttft_p50 === null ? [] : [`${words.firstToken} ${figure(ttft_p50, 2, ' s')}`]),
    ...(decode_med === null ? [] : [figure(decode_med, 1, ' tok/s')]),
  ];
  const failure = `${colour.red(words.notPassed)}: ${oneLine(describeSafety(master, lang))}`;
  return fields([
    [words.recommendation, resultText(master, lang)],
    [words.safety, master.safety_passed ? words.passed : failure],
    [words.redFlags, master.knock_out?.kind === 'red-flag' ? '' : oneLine(master.red_flags.join(', '))],
    [words.mean, `${describeEstimate(master.mean_score)}, ${words.scoredOf(master.scored, master.answers)}`],
    [words.speed, speed.join(', ')],
  ]);
}

function tables({ pack, masters }: Scorecard, lang: Language): string[] {
  const words = WORDS[lang];
  const numbers = masters.map((_, index) => `#${index + 1}`);
  const dimensions = pack.dimensions.map(({ id, name, weight }, index) => [
    `×${weight} ${itemName({ id, name })}`,
    ...masters.map((master) => String(master.dimensions[index]?.score ?? '—')),
  ]);
  const categories = pack.categories.map(({ id, name }, index) => [
    itemName({ id, name }),
    ...masters.map(({ categories }) => (categories[index] ? describeEstimate(categories[index]) : '—')),
  ]);
  const hasDimensions = masters.some((master) => master.dimensions.some(({ score }) => score !== null));
  const hasScores = masters.some(({ scored }) => scored > 0);
  return [
    ...(hasDimensions
      ? [
          ...foldedTable([`${words.weight}, ${words.dimension}`, ...numbers], dimensions),
          colour.dim(hang('', words.weighting)),
        ]
      : []),
    ...(hasScores
      ? [...foldedTable([words.category, ...numbers], categories), colour.dim(hang('', words.method))]
      : []),
  ];
}

function differenceLines({ masters, differences }: Scorecard, lang: Language): string[] {
  const numberOf = ({ model, variant }: Group): string =>
    `#${masters.findIndex((master) => master.model === model && master.variant === variant) + 1}`;
  const rows = differences.map((difference): [string, string] => [
    `${numberOf(difference.second)} − ${numberOf(difference.first)}`,
    `${describeEstimate(difference, signed)}, ${describeFinding(difference, lang)}`,
  ]);
  return rows.length > 0 ? ['', colour.bold(WORDS[lang].differences), ...fields(rows)] : [];
}

/** Sentences as a list under a heading; nothing if there are none. */
export function noteLines(heading: string, notes: readonly string[]): string[] {
  return notes.length > 0 ? ['', colour.bold(heading), ...notes.map((note) => hang('- ', oneLine(note)))] : [];
}

/** A scorecard for the terminal. Groups are numbered, so that long names do not widen the tables. */
export function scorecardText(scorecard: Scorecard, lang: Language): string[] {
  return [
    colour.bold(hang('', oneLine(scorecard.pack.title))),
    ...fields(describeRun(scorecard, lang).map(([label, value]) => [label, oneLine(value)])),
    ...scorecard.masters.flatMap((master, index) => [
      '',
      hang(`#${index + 1} `, masterTitle(master)),
      ...masterLines(master, lang),
    ]),
    ...tables(scorecard, lang),
    ...differenceLines(scorecard, lang),
    ...noteLines(WORDS[lang].notes, scorecard.notices.map(WORDS[lang].notice)),
  ];
}

/** A scorecard for `--json`: in English, with each notice in words too, and without the single verdicts. */
export function scorecardJson({ verdicts: _, notices, ...scorecard }: Scorecard): object {
  return { ...scorecard, notices: notices.map((notice) => ({ ...notice, text: describeNotice(notice, 'en') })) };
}
