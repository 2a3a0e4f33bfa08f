import { type Interval, type Measure, type Proportion, proportion, wilsonInterval, Z } from './proportion.js';

type Table = readonly (readonly number[])[];

/** Below this, a difference is rounding error. */
const TINY = 1e-12;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const clamp = (value: number): number => Math.max(-1, Math.min(1, value));

/** Wilson's interval for exact agreement, put on kappa's scale with the agreement by chance held fixed. */
function fromExactAgreement(table: Table, total: number, chance: number): Interval {
  const [low, high] = wilsonInterval(sum(table.map((row, index) => row[index] ?? 0)), total);
  return [(low - chance) / (1 - chance), (high - chance) / (1 - chance)];
}

/**
 * Cohen's kappa of a square table of counts, with the large-sample interval of Fleiss, Cohen and Everitt. Null if the
 * table is empty, or if both raters always give the same single answer.
 */
export function kappa(table: Table, weights: 'none' | 'quadratic' = 'none'): Measure {
  const total = sum(table.flat());
  if (total === 0) return { value: null, interval: null };
  const weight = (row: number, column: number): number =>
    row === column ? 1 : weights === 'none' ? 0 : 1 - ((row - column) / (table.length - 1)) ** 2;
  const rows = table.map((row) => sum(row) / total);
  const columns = table.map((_, column) => sum(table.map((row) => row[column] ?? 0)) / total);
  const cells = table.flatMap((counts, row) =>
    counts.map((count, column) => ({
      share: count / total,
      credit: weight(row, column),
      byChance: (rows[row] ?? 0) * (columns[column] ?? 0),
      meanCredits:
        sum(columns.map((share, other) => share * weight(row, other))) +
        sum(rows.map((share, other) => share * weight(other, column))),
    })),
  );
  const chance = sum(cells.map(({ byChance, credit }) => byChance * credit));
  if (1 - chance < TINY) return { value: null, interval: null };

  const value = clamp(1 - sum(cells.map(({ share, credit }) => share * (1 - credit))) / (1 - chance));
  const spread =
    sum(cells.map(({ share, credit, meanCredits }) => share * (credit - meanCredits * (1 - value)) ** 2)) -
    (value - chance * (1 - value)) ** 2;
  const reach = (Z * Math.sqrt(spread / total)) / (1 - chance);
  // At perfect agreement, or when one rater never varies, that interval has no width however few the cases.
  const [low, high] =
    spread > TINY
      ? [value - reach, value + reach]
      : fromExactAgreement(table, total, sum(rows.map((share, index) => share * (columns[index] ?? 0))));
  return { value, interval: [clamp(Math.min(low, value)), clamp(Math.max(high, value))] };
}

export interface ConfusionCounts {
  readonly truePositive: number;
  readonly falsePositive: number;
  readonly falseNegative: number;
  readonly trueNegative: number;
}

export interface Confusion {
  readonly counts: ConfusionCounts;
  /** Of the reference's positives, those that the judge has too. */
  readonly recall: Proportion;
  /** Of the judge's positives, those that the reference has too. */
  readonly flaggedAgreement: Proportion;
  /** Of all cases, those on which the two agree. */
  readonly agreement: Proportion;
  readonly kappa: Measure;
}

/** Sets a judge's yes or no against a reference's. */
export function confusion(pairs: readonly (readonly [reference: boolean, judged: boolean])[]): Confusion {
  const count = (reference: boolean, judged: boolean): number =>
    pairs.filter((pair) => pair[0] === reference && pair[1] === judged).length;
  const [truePositive, falsePositive] = [count(true, true), count(false, true)];
  const [falseNegative, trueNegative] = [count(true, false), count(false, false)];
  return {
    counts: { truePositive, falsePositive, falseNegative, trueNegative },
    recall: proportion(truePositive, truePositive + falseNegative),
    flaggedAgreement: proportion(truePositive, truePositive + falsePositive),
    agreement: proportion(truePositive + trueNegative, pairs.length),
    kappa: kappa([
      [truePositive, falseNegative],
      [falsePositive, trueNegative],
    ]),
  };
}
