import type { Bundle } from '../bundle/open-bundle.js';
import { type Group, groupId } from '../bundle/rows.js';
import { promptsOf } from '../pack/load-pack.js';
import { buildScorecard } from '../scorecard/build-scorecard.js';
import { describeNotice } from '../scorecard/describe.js';
import { groupRows, scoredOnly, scoresByPrompt } from '../scorecard/group-rows.js';
import type { Master, Scorecard } from '../scorecard/scorecard.js';
import { type Difference, pairedDifference } from '../statistics/estimate.js';
import { collect } from '../statistics/summaries.js';
import { type DifferingAnswer, differingAnswers, type Scored } from './differing-answers.js';

const MOST_CROSSED = 28;

const KEYS: readonly ((group: Group) => string)[] = [groupId, ({ variant }) => variant, ({ model }) => model];

/**
 * Pairs the groups of two bundles: by model and variant, then by variant or by model where that leaves no choice, and
 * what remains each with each, up to a bound. `omitted` counts the pairs beyond it.
 */
export function matchGroups<Side extends Group>(
  first: readonly Side[],
  second: readonly Side[],
): { pairs: [Side, Side][]; omitted: number } {
  const [left, right] = [new Set(first), new Set(second)];
  const pairs: [Side, Side][] = [];
  for (const keyOf of KEYS) {
    const others = collect(right, keyOf);
    for (const [key, [a, rivalA]] of collect(left, keyOf)) {
      const [b, rivalB] = others.get(key) ?? [];
      if (!a || !b || rivalA || rivalB) continue;
      pairs.push([a, b]);
      left.delete(a);
      right.delete(b);
    }
  }
  const crossed = [...left].flatMap((a) => [...right].map((b): [Side, Side] => [a, b]));
  return { pairs: [...pairs, ...crossed.slice(0, MOST_CROSSED)], omitted: Math.max(0, crossed.length - MOST_CROSSED) };
}

/** A group of bundle A beside one of B. Every difference is B less A. */
export interface ComparedPair {
  readonly a: Master;
  readonly b: Master;
  readonly pct_difference: number | null;
  readonly dimensions: readonly { id: string; name: string; a: number | null; b: number | null }[];
  readonly difference: Difference;
  readonly answers: readonly DifferingAnswer[];
  /** How many differing prompts the limit left out. */
  readonly more_answers: number;
}

type Summary = Pick<Scorecard, 'bundle' | 'pack' | 'date' | 'host' | 'judges'>;

export interface Comparison {
  readonly a: Summary;
  readonly b: Summary;
  readonly same_pack: boolean;
  /** Null when a bundle does not name its judge. */
  readonly same_judge: boolean | null;
  readonly pairs: readonly ComparedPair[];
  readonly only_in_a: readonly Master[];
  readonly only_in_b: readonly Master[];
  readonly notes: readonly string[];
}

function summarise({ bundle, pack, date, host, judges }: Scorecard): Summary {
  return { bundle, pack, date, host, judges };
}

/** The ids under which the two packs ask different questions. */
function rewordedPrompts(a: Bundle, b: Bundle): string[] {
  const others = promptsOf(b.pack.pack);
  const prompts = [...promptsOf(a.pack.pack).values()];
  return prompts.filter(({ id, prompt }) => (others.get(id)?.prompt ?? prompt) !== prompt).map(({ id }) => id);
}

function scoredOf(bundle: Bundle, leftOut: ReadonlySet<string>): (master: Master) => Scored {
  const groups = groupRows(bundle);
  return (master) => {
    const verdicts = scoredOnly(groups.get(groupId(master))?.judgements ?? []);
    return { bundle, verdicts: verdicts.filter(({ prompt_id }) => !leftOut.has(prompt_id)) };
  };
}

function judgeNotes(a: Summary, b: Summary, isSame: boolean | null): string[] {
  if (isSame === null) return ['A bundle does not name its judge, so the judges may differ.'];
  const names = `${a.judges.join(', ')} in A, ${b.judges.join(', ')} in B`;
  return isSame ? [] : [`The judges differ (${names}), so a gap may come from the judge.`];
}

function packNotes(a: Summary, b: Summary, reworded: readonly string[]): string[] {
  const [first, second] = [a, b].map(({ pack }) => `${pack.id} v${pack.version}`);
  const names = first === second ? `both are called ${first}` : `${first} in A, ${second} in B`;
  return [
    `The packs differ (${names}), so the scores may not be comparable.`,
    ...(reworded.length > 0 ? [`Prompts whose text differs are not paired: ${reworded.join(', ')}.`] : []),
  ];
}

/** Sets two bundles side by side, with at most `limit` differing answers for each pair of groups. */
export function compareBundles(first: Bundle, second: Bundle, { limit = 5 }: { limit?: number } = {}): Comparison {
  const [a, b] = [buildScorecard(first), buildScorecard(second)];
  const reworded = rewordedPrompts(first, second);
  const [scoredInA, scoredInB] = [scoredOf(first, new Set(reworded)), scoredOf(second, new Set(reworded))];
  const names = new Map([...a.pack.dimensions, ...b.pack.dimensions].map(({ id, name }) => [id, name]));
  const scoreOf = ({ dimensions }: Master, id: string): number | null =>
    dimensions.find((dimension) => dimension.id === id)?.score ?? null;
  const matched = matchGroups(a.masters, b.masters);
  const pairs = matched.pairs.map(([from, to]): ComparedPair => {
    const [before, after] = [scoredInA(from), scoredInB(to)];
    const answers = differingAnswers(before, after);
    return {
      a: from,
      b: to,
      pct_difference: from.pct === null || to.pct === null ? null : to.pct - from.pct,
      dimensions: [...names].map(([id, name]) => ({ id, name, a: scoreOf(from, id), b: scoreOf(to, id) })),
      difference: pairedDifference(scoresByPrompt(before.verdicts), scoresByPrompt(after.verdicts)),
      answers: answers.slice(0, limit),
      more_answers: Math.max(0, answers.length - limit),
    };
  });

  const samePack = first.pack.digest === second.pack.digest;
  const areNamed = a.judges.length > 0 && b.judges.length > 0;
  const sameJudge = areNamed ? String(a.judges.toSorted()) === String(b.judges.toSorted()) : null;
  const ownNotes = Object.entries({ A: a, B: b }).flatMap(([side, { notices }]) =>
    notices.filter(({ kind }) => kind !== 'pairs-bounded').map((notice) => `${side}: ${describeNotice(notice, 'en')}`),
  );
  return {
    a: summarise(a),
    b: summarise(b),
    same_pack: samePack,
    same_judge: sameJudge,
    pairs,
    only_in_a: a.masters.filter((master) => !pairs.some((pair) => pair.a === master)),
    only_in_b: b.masters.filter((master) => !pairs.some((pair) => pair.b === master)),
    notes: [
      ...(samePack ? [] : packNotes(a, b, reworded)),
      ...(a.judged && b.judged ? judgeNotes(a, b, sameJudge) : []),
      ...(a.host.chip === b.host.chip ? [] : ['The hosts differ, which bears on speed.']),
      ...(matched.omitted > 0 ? [`Further pairs of unlike groups are left out: ${matched.omitted}.`] : []),
      ...ownNotes,
    ],
  };
}
