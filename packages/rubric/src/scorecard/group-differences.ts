import { pairedDifference } from '../statistics/estimate.js';
import { mean } from '../statistics/summaries.js';
import { type GroupRows, scoresByPrompt } from './group-rows.js';
import type { GroupDifference, Notice } from './scorecard.js';

/** Eight groups make 28 pairs. */
const MOST_GROUPS_PAIRED = 8;

/** Compares every two scored groups or, when there are many, each with the one that has the highest mean. */
export function groupDifferences(groups: readonly GroupRows[]): { differences: GroupDifference[]; notices: Notice[] } {
  const sides = groups.flatMap(({ group, judgements }) => {
    const scores = scoresByPrompt(judgements);
    const average = mean([...scores.values()].flat());
    return average === null ? [] : [{ group, scores, average }];
  });
  const leader = sides.length > MOST_GROUPS_PAIRED ? sides.toSorted((a, b) => b.average - a.average)[0] : undefined;
  const pairs = leader
    ? sides.filter((side) => side !== leader).map((side) => [leader, side] as const)
    : sides.flatMap((first, index) => sides.slice(index + 1).map((second) => [first, second] as const));
  return {
    differences: pairs.map(([a, b]) => ({ first: a.group, second: b.group, ...pairedDifference(a.scores, b.scores) })),
    notices: leader ? [{ kind: 'pairs-bounded', leader: leader.group }] : [],
  };
}
