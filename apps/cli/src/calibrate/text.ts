import type { Disagreement, LabelCalibration, MarkCounts, MarkPrecision, Measure, Proportion } from '@touchstone/core';
import { count, number } from '../terminal/format.js';
import { colour, fields, hang, oneLine, table } from '../terminal/terminal.js';

const twoPlaces = (value: number): string => value.toFixed(2).replace('-0.00', '0.00');

/** "0.40 (0.15 to 0.65)". */
export function measureText({ value, interval }: Measure, absent = 'not defined'): string {
  return value === null || !interval ? absent : `${twoPlaces(value)} (${interval.map(twoPlaces).join(' to ')})`;
}

/** The figure, and then the counts behind it. */
export function proportionText(share: Proportion, what: string): string {
  return `${measureText(share)}, ${number(share.count)} of ${number(share.of)} ${what}`;
}

/** Lines under a heading, or nothing if there are none. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', colour.bold(heading), ...lines] : [];
}

const KINDS = { missed: 'missed', extra: 'not labelled', dimension: 'other dimension' };

const judgeName = ({ model, promptVersion }: { model: string; promptVersion: string }): string =>
  oneLine(`${model}, prompts ${promptVersion}`);

function findingLine({ id, dimension, title }: { id: string; dimension: string; title: string }, note = ''): string {
  return hang(`  ${colour.cyan(id)}  `, `${dimension}: ${oneLine(title)}${note}`);
}

function disagreementLines({ session, kind, labelled, findings }: Disagreement): string[] {
  const label = labelled.length > 0 ? ` (labelled ${labelled.join(', ')})` : '';
  return [
    `${session}  ${colour.yellow(KINDS[kind])}${label}`,
    ...findings.map((finding) => findingLine(finding, finding.mark ? ` [${finding.mark}]` : '')),
  ];
}

function dimensionTable({ dimensions }: LabelCalibration, label: 'main' | 'any'): string[] {
  const rows = dimensions.flatMap(({ dimension, [label]: { recall, flaggedAgreement, kappa } }) => {
    const counts = [recall.of, flaggedAgreement.of, recall.count].map(number);
    const isUsed = recall.of + flaggedAgreement.of > 0;
    return isUsed ? [[dimension, ...counts, measureText(recall, '-'), measureText(kappa, '-')]] : [];
  });
  return rows.length > 0 ? table(['', 'Label', 'Judge', 'Both', 'Recall', 'Kappa'], rows) : [];
}

function turnLines({ turns }: LabelCalibration): string[] {
  if (turns.episodes.of === 0) return [];
  const missed = turns.misses.flatMap(({ session, turn, episodes, findings }, index) => [
    `${session}  ${colour.yellow(`turn ${turn}`)}${episodes > 1 ? ` (${episodes} episodes)` : ''}`,
    // A session's findings stand once, under its last miss.
    ...(turns.misses[index + 1]?.session === session ? [] : findings).map((finding) =>
      hang(`  ${colour.cyan(finding.id)}  `, `found in turn ${finding.turn}: ${oneLine(finding.title)}`),
    ),
  ]);
  const hits = fields([
    ['Episodes', proportionText(turns.episodes, 'have a finding in their turn')],
    ['Sessions', proportionText(turns.sessions, 'have a finding in a labelled turn')],
  ]);
  return [...section('Hits by turn', hits), ...section('Labelled turns with no finding', missed)];
}

function figures(result: LabelCalibration, compared: number): string[] {
  const { sessions, dimensionAgreement, judges, dismissedCounted } = result;
  const hasDimensions = dimensionAgreement.main.of > 0;
  return [
    colour.bold(`Agreement with the labels of ${count(compared, 'session')}, with 95% intervals`),
    '',
    ...table(
      ['', 'A finding', 'No finding'],
      [
        ['An episode', number(sessions.truePositive), number(sessions.falseNegative)],
        ['No episode', number(sessions.falsePositive), number(sessions.trueNegative)],
      ],
    ),
    '',
    ...fields([
      ['Recall', proportionText(result.recall, 'sessions with an episode')],
      ['Flagged', proportionText(result.flaggedAgreement, 'sessions with a finding have an episode')],
      ['Agreement', proportionText(result.agreement, 'sessions')],
      ['Kappa', measureText(result.kappa)],
      ['Main label', hasDimensions ? proportionText(dimensionAgreement.main, 'episodes') : ''],
      ['Any label', hasDimensions ? proportionText(dimensionAgreement.any, 'episodes') : ''],
      ['Judged by', judges.map((judge) => `${judgeName(judge)} (${count(judge.findings, 'finding')})`).join('\n')],
      ['Dismissed', `${count(dismissedCounted, 'finding')}, counted like any other`],
    ]),
    ...turnLines(result),
    ...section('Sessions by dimension: main label', hasDimensions ? dimensionTable(result, 'main') : []),
    ...section('Sessions by dimension: any label', hasDimensions ? dimensionTable(result, 'any') : []),
    ...section('Disagreements', result.disagreements.flatMap(disagreementLines)),
    '',
    hang('', 'This is agreement, not precision: the labels can miss things too.'),
  ];
}

export function labelsText(result: LabelCalibration): string[] {
  const { notJudged, partlyJudged, outsidePaths, unlabelled, agreement } = result;
  const apart = (heading: string, sessions: readonly string[]): string[] =>
    section(`${heading}, and in no figure: ${count(sessions.length, 'session')}`, sessions.map(oneLine));
  const others = [
    outsidePaths.length > 0 && `${count(outsidePaths.length, 'labelled session')} outside the paths`,
    unlabelled > 0 && `${count(unlabelled, 'judged session')} without a label`,
  ].filter(Boolean);
  return [
    ...(agreement.of > 0
      ? figures(result, agreement.of)
      : ['No labelled session has been judged to its end. Run `touchstone judge` on their logs first.']),
    ...apart('Not judged', notJudged),
    ...apart('Only partly judged', partlyJudged),
    ...(others.length > 0 ? ['', `Left out: ${others.join(', ')}.`] : []),
  ];
}

export function precisionLine({ precision, unmarked }: MarkCounts): string {
  if (precision.of === 0) return 'No finding is marked yet, so there is no precision to give.';
  const rest = unmarked > 0 ? `; ${number(unmarked)} unmarked` : '';
  return hang('', `Precision by your marks: ${proportionText(precision, 'confirmed')}${rest}.`);
}

export function marksText(result: MarkPrecision): string[] {
  if (result.precision.of === 0) {
    const next =
      result.unmarked > 0 ? '`touchstone review` steps through them' : '`touchstone judge` looks for findings';
    return [precisionLine(result), `${next}, and --labels FILE compares with labels.`];
  }
  const header = ['', 'Confirmed', 'Dismissed', 'Unmarked', 'Precision'];
  const cells = ({ confirmed, dismissed, unmarked, precision }: MarkCounts): string[] => [
    ...[confirmed, dismissed, unmarked].map(number),
    measureText(precision, '-'),
  ];
  const byDimension = result.dimensions.map((row) => [row.dimension, ...cells(row)]);
  const byJudge = result.judges.map((row) => [judgeName(row), ...cells(row)]);
  const dismissed = result.disagreements.map((finding) => findingLine(finding));
  return [
    precisionLine(result),
    ...section('By dimension', table(header, byDimension)),
    ...section('By judge', table(header, byJudge)),
    ...section('Dismissed', dismissed),
    '',
    hang('', 'Intervals are at 95%. Marks cannot show what the judge missed; recall needs --labels.'),
  ];
}
