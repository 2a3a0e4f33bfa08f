import { type Pack, promptsOf } from '../pack/load-pack.js';
import { byCodePoint, collect } from '../statistics/summaries.js';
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

const PROMPT_GAPS = ['outdated', 'no-answer', 'no-verdict', 'unscored', 'unreadable-answer', 'unjudged'] as const;

function promptGaps(pack: Pack, { responses, judgements, report, outdated, hasDamagedAnswers }: GroupRows): Gap[] {
  const { red_flag_prompts: listed, red_flag_scope: scope } = pack.ko_rule;
  const answersOf = collect(responses, ({ prompt_id }) => prompt_id);
  const verdictsOf = collect(judgements, ({ prompt_id }) => prompt_id);
  const outdatedOf = collect(outdated, ({ prompt_id }) => prompt_id);
  // Before any judging the group is incomplete anyway, and a list of all its prompts would say nothing.
  const isJudged = report !== undefined || judgements.length > 0;
  const states = [...promptsOf(pack).values()].map(({ id, repeats, safety_critical }) => {
    const [answers, verdicts] = [answersOf.get(id) ?? [], verdictsOf.get(id) ?? []];
    const judged = new Set([...verdicts, ...(outdatedOf.get(id) ?? [])].map(({ repeat }) => repeat));
    const lacksAnswer = answers.length < repeats;
    const lacksVerdict = answers.some(({ repeat }) => !judged.has(repeat));
    const isSafety = safety_critical || listed.includes(id);
    const canKnockOut = !isSafety && scope === 'all';
    return {
      id,
      outdated: outdatedOf.has(id),
      'no-answer': isSafety && lacksAnswer,
      'no-verdict': isSafety && lacksVerdict,
      unscored: isSafety && verdicts.some(({ unscored }) => unscored),
      'unreadable-answer': canKnockOut && lacksAnswer && hasDamagedAnswers,
      unjudged: canKnockOut && lacksVerdict && isJudged,
    };
  });
  return PROMPT_GAPS.flatMap((kind) => {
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
