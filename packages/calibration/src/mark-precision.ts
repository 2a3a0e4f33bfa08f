import { DIMENSIONS, type Dimension } from '@touchstone/judge';
import type { StoredFinding } from '@touchstone/ledger';
import { type Proportion, proportion } from '@touchstone/statistics';
import { type Judge, judgesOf } from './label-agreement.js';

export interface MarkCounts {
  readonly confirmed: number;
  readonly dismissed: number;
  readonly unmarked: number;
  /** Of the marked findings, those that were confirmed. */
  readonly precision: Proportion;
}

export interface MarkPrecision extends MarkCounts {
  /** Sessions with a confirmed finding, and with only dismissed ones. Marks cannot show what the judge missed. */
  readonly sessions: { truePositive: number; falsePositive: number; falseNegative: null; trueNegative: null };
  readonly dimensions: readonly (MarkCounts & { readonly dimension: Dimension })[];
  readonly judges: readonly (MarkCounts & Judge)[];
  /** The dismissed findings. */
  readonly disagreements: readonly Pick<StoredFinding, 'id' | 'session' | 'dimension' | 'title'>[];
}

function countMarks(findings: readonly StoredFinding[]): MarkCounts {
  const count = (wanted: StoredFinding['mark']): number => findings.filter(({ mark }) => mark === wanted).length;
  const [confirmed, dismissed] = [count('confirmed'), count('dismissed')];
  return { confirmed, dismissed, unmarked: count(null), precision: proportion(confirmed, confirmed + dismissed) };
}

/** The judge's precision by the person's own marks. */
export function markPrecision(findings: readonly StoredFinding[]): MarkPrecision {
  const sessionsWith = (wanted: StoredFinding['mark']): Set<string> =>
    new Set(findings.filter(({ mark }) => mark === wanted).map(({ session }) => session));
  const [right, open] = [sessionsWith('confirmed'), sessionsWith(null)];
  const wrong = [...sessionsWith('dismissed')].filter((session) => !right.has(session) && !open.has(session));
  return {
    ...countMarks(findings),
    sessions: { truePositive: right.size, falsePositive: wrong.length, falseNegative: null, trueNegative: null },
    dimensions: DIMENSIONS.flatMap((dimension) => {
      const own = findings.filter((finding) => finding.dimension === dimension);
      return own.length > 0 ? [{ dimension, ...countMarks(own) }] : [];
    }),
    judges: judgesOf(findings).map(({ findings: own, ...judge }) => ({ ...judge, ...countMarks(own) })),
    disagreements: findings
      .filter(({ mark }) => mark === 'dismissed')
      .map(({ id, session, dimension, title }) => ({ id, session, dimension, title })),
  };
}
