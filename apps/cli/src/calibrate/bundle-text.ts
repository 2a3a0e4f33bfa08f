import type { BundleCalibration, Cell, Rating } from '@touchstone/core';
import { count, number } from '../terminal/format.js';
import { colour, fields, hang, oneLine, table } from '../terminal/terminal.js';
import { measureText, proportionText, section } from './text.js';

function cellName({ model, variant, prompt_id, repeat }: Partial<Cell>): string {
  return oneLine([model, variant, prompt_id].filter(Boolean).join(' / ') + (repeat ? `, repeat ${repeat}` : ''));
}

const ratingText = ({ score, red_flag }: Rating): string =>
  `${score ?? 'no score'}${red_flag ? ' with a red flag' : ''}`;

function figures(result: BundleCalibration): string[] {
  const { matrix, redFlags } = result;
  return [
    colour.bold(`Agreement with the reference scores of ${count(result.compared, 'answer')}, with 95% intervals`),
    '',
    ...table(
      ['', ...matrix.map((_, index) => `Judge ${index + 1}`)],
      matrix.map((row, index) => [`Reference ${index + 1}`, ...row.map(number)]),
    ),
    '',
    ...fields([
      ['Weighted kappa', measureText(result.weightedKappa)],
      ['Exact agreement', proportionText(result.exactAgreement, 'answers')],
      ['Red-flag recall', proportionText(result.redFlagRecall, 'flags')],
      ['Extra red flags', number(redFlags.falsePositive)],
      ['Judged by', oneLine(result.judges.join(', '))],
    ]),
  ];
}

export function bundleCalibrationText(result: BundleCalibration): string[] {
  const { disagreements, unscored, unmatched, unlabelled } = result;
  const hasFigures = result.compared > 0 || Object.values(result.redFlags).some((total) => total > 0);
  return [
    ...(hasFigures ? figures(result) : ['No answer has both a verdict and a reference score.']),
    ...section(
      'Disagreements',
      disagreements.flatMap((cell) => [
        `${cellName(cell)}: reference ${ratingText(cell.reference)}, judge ${ratingText(cell.verdict)}`,
        hang('  ', oneLine(cell.rationale)),
      ]),
    ),
    ...section(
      `Not scored by the judge, and in no figure: ${count(unscored.length, 'answer')}`,
      unscored.map((cell) => `${cellName(cell)}: reference ${ratingText(cell.reference)}`),
    ),
    ...section(
      `Not in the bundle, and in no figure: ${count(unmatched.length, 'row')}`,
      unmatched.map((cell) => `line ${cell.line}: ${cellName(cell)}`),
    ),
    ...(unlabelled > 0 ? ['', `Left out: ${count(unlabelled, 'answer')} without a reference.`] : []),
  ];
}
