import { kappa } from './kappa.js';
import { type Measure, type Proportion, proportion } from './proportion.js';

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
