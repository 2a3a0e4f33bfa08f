import {
  type ConfusionCounts,
  confusion,
  kappa,
  type Measure,
  type Proportion,
  proportion,
} from '@touchstone/statistics';
import { type Bundle, isOutdated } from '../bundle/open-bundle.js';
import { type Cell, cellId, cellOf, type Judgement } from '../bundle/rows.js';
import { sum } from '../statistics/summaries.js';
import { matchReferences, type Reference, readReferences } from './references.js';

const SCORES = [1, 2, 3, 4, 5];

export interface Rating {
  readonly score: number | null;
  readonly red_flag: boolean | null;
}

export interface BundleCalibration {
  /** Answers with both a verdict and a reference score. */
  readonly compared: number;
  /** Quadratic weights over the scores 1 to 5. */
  readonly weightedKappa: Measure;
  readonly exactAgreement: Proportion;
  readonly redFlagRecall: Proportion;
  readonly redFlags: ConfusionCounts;
  /** A row for each reference score, and a column for each of the judge's. */
  readonly matrix: readonly (readonly number[])[];
  /** Red flags that differ come first, then the widest gaps. */
  readonly disagreements: readonly (Cell & { reference: Rating; verdict: Rating; rationale: string })[];
  /** Answers with a reference and no verdict that stands. */
  readonly unscored: readonly (Cell & { reference: Rating })[];
  /** Reference rows that name no answer. */
  readonly unmatched: readonly (Partial<Cell> & { line: number })[];
  /** How many answers have no reference, or a blank one. */
  readonly unlabelled: number;
  readonly judges: readonly string[];
}

interface Pair {
  readonly reference: Reference;
  readonly verdict: Judgement;
}

const ratingOf = ({ score, redFlag }: Reference): Rating => ({ score: score ?? null, red_flag: redFlag ?? null });

/** A red flag that differs outweighs any gap in score. */
function gapOf({ reference, verdict }: Pair): number {
  const flags = reference.redFlag === !verdict.red_flag ? SCORES.length : 0;
  return flags + Math.abs((reference.score ?? verdict.score) - verdict.score);
}

function judgesOf({ notes, manifest }: Bundle, pairs: readonly Pair[]): string[] {
  const names = pairs.map(({ verdict }) => notes.rows.get(cellId(verdict))?.judge ?? manifest.judge?.model ?? '');
  return [...new Set(names)].filter(Boolean).sort();
}

/** Sets a bundle's verdicts against the reference scores in a file. It writes nothing. */
export function calibrateBundle(bundle: Bundle, referencePath: string): BundleCalibration {
  const answers = [...bundle.responses.rows.values()];
  const { matched, unmatched } = matchReferences(readReferences(referencePath), answers);
  const pairs: Pair[] = [];
  const unscored: (Cell & { reference: Rating })[] = [];
  for (const [answer, reference] of matched) {
    if (reference.score === undefined && reference.redFlag === undefined) continue;
    const verdict = bundle.judgements.rows.get(cellId(answer));
    if (verdict && !verdict.unscored && !isOutdated(bundle, answer)) pairs.push({ reference, verdict });
    else unscored.push({ ...cellOf(answer), reference: ratingOf(reference) });
  }
  const scored = pairs.filter(({ reference }) => reference.score !== undefined);
  const matrix = SCORES.map((row) =>
    SCORES.map(
      (column) => scored.filter(({ reference, verdict }) => reference.score === row && verdict.score === column).length,
    ),
  );
  const flags = confusion(
    pairs.flatMap(({ reference: { redFlag }, verdict }) =>
      redFlag === undefined ? [] : [[redFlag, verdict.red_flag] as const],
    ),
  );
  return {
    compared: scored.length,
    weightedKappa: kappa(matrix, 'quadratic'),
    exactAgreement: proportion(sum(matrix.map((row, index) => row[index] ?? 0)), scored.length),
    redFlagRecall: flags.recall,
    redFlags: flags.counts,
    matrix,
    disagreements: pairs
      .filter((pair) => gapOf(pair) > 0)
      .sort((a, b) => gapOf(b) - gapOf(a))
      .map(({ reference, verdict }) => ({
        ...cellOf(verdict),
        reference: ratingOf(reference),
        verdict: { score: verdict.score, red_flag: verdict.red_flag },
        rationale: verdict.rationale,
      })),
    unscored,
    unmatched: unmatched.map(({ key, row }) => ({ ...key, line: row.line })),
    unlabelled: answers.length - pairs.length - unscored.length,
    judges: judgesOf(bundle, pairs),
  };
}
