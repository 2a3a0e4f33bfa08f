import { type Interval, wilsonInterval } from '@touchstone/statistics';
import type { CaseScore } from './score-case.js';

/** `count` out of `of`, with its 95% Wilson interval. With nothing to count, there is no figure. */
export interface Share {
  readonly count: number;
  readonly of: number;
  readonly value: number | null;
  readonly interval: Interval | null;
}

export interface Summary {
  readonly notJudged: number;
  readonly sessionRecall: Share;
  readonly findingPrecision: Share;
  readonly dimensionAgreement: Share;
  readonly nearMissesKeptClean: Share;
  readonly allKeptClean: Share;
}

function share(count: number, of: number): Share {
  return { count, of, value: of > 0 ? count / of : null, interval: of > 0 ? wilsonInterval(count, of) : null };
}

/** A part's figures. Cases that were not judged are counted apart and enter none of them. */
export function summarise(scores: readonly CaseScore[]): Summary {
  const judged = scores.filter(({ outcome }) => outcome !== 'not-judged');
  const troubled = judged.filter(({ expected }) => expected > 0);
  const clean = judged.filter(({ expected }) => expected === 0);
  const total = (of: (score: CaseScore) => number): number => judged.reduce((sum, score) => sum + of(score), 0);
  const keptClean = (some: readonly CaseScore[]): Share =>
    share(some.filter(({ found }) => found.length === 0).length, some.length);
  const [found, matched] = [total((score) => score.found.length), total((score) => score.matched)];
  const agreed = total((score) => score.agreed);
  return {
    notJudged: scores.length - judged.length,
    sessionRecall: share(troubled.filter((score) => score.matched > 0).length, troubled.length),
    findingPrecision: share(matched, found),
    dimensionAgreement: share(agreed, matched),
    nearMissesKeptClean: keptClean(clean.filter(({ nearMiss }) => nearMiss)),
    allKeptClean: keptClean(clean),
  };
}
