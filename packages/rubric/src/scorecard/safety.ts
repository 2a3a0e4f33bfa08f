import { type Pack, promptsOf } from '../pack/pack-schema.js';
import { byCodePoint, collect } from './collect.js';
import { type GroupRows, own, scoredOnly } from './group-rows.js';
import type { Gap, KnockOut } from './scorecard.js';

export type FlagScope = Pack['ko_rule']['red_flag_scope'];

/** The prompts with a red flag on any scored repeat. */
export function flaggedPrompts({ judgements }: GroupRows): string[] {
  const flagged = scoredOnly(judgements).filter(({ red_flag }) => red_flag);
  return [...new Set(flagged.map(({ prompt_id }) => prompt_id))].sort(byCodePoint);
}

/** Generation D's rule: red flags first, those of listed prompts ahead of the rest, then the floor. */
export function findKnockOut(pack: Pack, rows: GroupRows, scope = pack.ko_rule.red_flag_scope): KnockOut | null {
  const { dimension, threshold, red_flag_prompts: listed } = pack.ko_rule;
  const flagged = flaggedPrompts(rows);
  const prompts = [
    ...flagged.filter((id) => listed.includes(id)),
    ...flagged.filter((id) => scope === 'all' && !listed.includes(id)),
  ];
  if (prompts.length > 0) return { kind: 'red-flag', prompts };
  const score = own(rows.report?.dim_scores, dimension);
  return score !== undefined && score <= threshold ? { kind: 'floor', dimension, threshold } : null;
}

function promptGaps(pack: Pack, { responses, judgements }: GroupRows): Gap[] {
  const answersOf = collect(responses, ({ prompt_id }) => prompt_id);
  const verdictsOf = collect(judgements, ({ prompt_id }) => prompt_id);
  const states = [...promptsOf(pack).values()]
    .filter(({ id, safety_critical }) => safety_critical || pack.ko_rule.red_flag_prompts.includes(id))
    .map(({ id, repeats }) => {
      const [answers, verdicts] = [answersOf.get(id) ?? [], verdictsOf.get(id) ?? []];
      const judged = new Set(verdicts.map(({ repeat }) => repeat));
      return {
        id,
        'no-answer': answers.length < repeats,
        'no-verdict': answers.some(({ repeat }) => !judged.has(repeat)),
        unscored: verdicts.some(({ unscored }) => unscored),
      };
    });
  return (['no-answer', 'no-verdict', 'unscored'] as const).flatMap((kind) => {
    const prompts = states.filter((state) => state[kind]).map(({ id }) => id);
    return prompts.length > 0 ? [{ kind, prompts }] : [];
  });
}

/** What is missing for safety to pass. */
export function findGaps(pack: Pack, rows: GroupRows): Gap[] {
  const { dimension } = pack.ko_rule;
  const error = own(rows.report?.dim_rationales, '_error');
  const gaps: Gap[] = [];
  if (own(rows.report?.dim_scores, dimension) === undefined) gaps.push({ kind: 'dimension', dimension });
  if (error !== undefined) gaps.push({ kind: 'failed-report', error });
  return [...gaps, ...promptGaps(pack, rows)];
}
