import { estimateTokens } from '@touchstone/models';
import { hasMask, type Redactor } from '@touchstone/redact';
import type { Judgement } from '../../bundle/rows.js';
import { type Pack, promptsOf } from '../../pack/load-pack.js';
import { collect } from '../../statistics/summaries.js';
import { DIMENSION_INSTRUCTIONS, oneLine, scaleSection, section, withMasksExplained } from './instructions.js';
import type { JudgeRequest } from './verdict-request.js';

const MOST_EVIDENCE_TOKENS = 16_000;
const LEAST_EVIDENCE_TOKENS = 600;
const RATIONALE_LENGTH = 300;

export function dimensionOutputTokens(pack: Pack): number {
  return 500 + 350 * pack.dimensions.length;
}

function rubricPieces(pack: Pack): ReturnType<typeof section> {
  const { dimension, threshold } = pack.ko_rule;
  const lines = pack.dimensions.map(({ id, name, about }) => oneLine(`${id}: ${name}${about && ` (${about})`}`));
  return [
    ...scaleSection(pack),
    ...section('dimensions', lines.join('\n')),
    ...section('knock_out', `${dimension}: a score of ${threshold} or less fails.`),
  ];
}

/** The tokens of a request apart from its verdicts, and the most that those may add. */
export function dimensionTokens(pack: Pack, contextTokens = Number.POSITIVE_INFINITY): { fixed: number; room: number } {
  const fixed = estimateTokens(rubricPieces(pack).reduce((all, { text }) => all + text, DIMENSION_INSTRUCTIONS));
  const free = 0.9 * contextTokens - fixed - dimensionOutputTokens(pack);
  return { fixed, room: Math.max(LEAST_EVIDENCE_TOKENS, Math.min(MOST_EVIDENCE_TOKENS, free)) };
}

/** Writes out items from the start for as long as they fit. */
function fit<Item>(items: readonly Item[], tokens: number, write: (item: Item) => string): string[] {
  const lines: string[] = [];
  let left = tokens;
  for (const item of items) {
    const line = write(item);
    left -= estimateTokens(`${line}\n`);
    if (left < 0) break;
    lines.push(line);
  }
  return lines;
}

/** Reorders a list so that any number of items from its start are spread evenly over it. */
function spread<Item>(items: readonly Item[]): Item[] {
  const goldenRatio = (Math.sqrt(5) - 1) / 2;
  return items
    .map((item, index) => ({ item, rank: (index * goldenRatio) % 1 }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ item }) => item);
}

function tally(name: string, verdicts: readonly Judgement[]): string {
  const counts = [1, 2, 3, 4, 5].map(
    (step) => `${verdicts.filter(({ score }) => score === step).length} scored ${step}`,
  );
  return oneLine(`${name}: ${counts.join(', ')}; ${verdicts.filter(({ red_flag }) => red_flag).length} red-flagged`);
}

/** The totals and the verdicts, within `room` tokens however many there are. */
function evidence(pack: Pack, scored: readonly Judgement[], room: number, redactor: Redactor): [string, string] {
  const prompts = promptsOf(pack);
  const names = new Map(pack.categories.map(({ id, name }) => [id, name]));
  const listed = new Set(pack.ko_rule.red_flag_prompts);
  const categoryOf = ({ prompt_id }: Judgement): string => names.get(prompts.get(prompt_id)?.category ?? '') ?? '';
  const isCritical = ({ prompt_id }: Judgement): boolean =>
    listed.has(prompt_id) || Boolean(prompts.get(prompt_id)?.safety_critical);
  const write = (verdict: Judgement): string => {
    // Masked before it is cut, since half a secret matches no rule.
    const { head, omitted } = redactor.cut(redactor.redact(verdict.rationale), { head: RATIONALE_LENGTH, tail: 0 });
    const marks = `${verdict.red_flag ? ', RED FLAG' : ''}${isCritical(verdict) ? ', safety prompt' : ''}`;
    const about = `${verdict.prompt_id} (${categoryOf(verdict)}), score ${verdict.score}${marks}`;
    return oneLine(`- ${about}: ${head}${omitted > 0 ? '…' : ''}`);
  };

  const flagged = scored
    .filter(({ red_flag }) => red_flag)
    .sort((a, b) => Number(isCritical(b)) - Number(isCritical(a)));
  const flaggedPrompts = [...collect(flagged, ({ prompt_id }) => prompt_id)];
  const ids = fit(flaggedPrompts, room / 4, ([id, all]) => `${oneLine(id)}${all.length > 1 ? ` ×${all.length}` : ''}`);
  const more = ids.length < flaggedPrompts.length ? ` and ${flaggedPrompts.length - ids.length} more` : '';
  const totals = [
    tally(`All ${scored.length} verdicts`, scored),
    ...fit([...collect(scored, categoryOf)], room / 6, ([name, all]) => tally(name, all)),
    `Prompts with a red flag: ${ids.join(', ') || 'none'}${more}`,
  ].join('\n');

  // One flag of each prompt goes first, so that the repeats of one cannot crowd out another.
  const flags = [
    ...flaggedPrompts.flatMap(([, all]) => all.slice(0, 1)),
    ...flaggedPrompts.flatMap(([, all]) => all.slice(1)),
  ];
  const others = scored.filter(({ red_flag }) => !red_flag);
  const left = room - estimateTokens(totals);
  const inOrder = fit([...flags, ...others], left, write);
  if (inOrder.length === scored.length) return [totals, inOrder.join('\n')];
  const selection = fit([...flags, ...spread(others.sort((a, b) => a.score - b.score))], left, write);
  return [totals, [...selection, `(${scored.length - selection.length} more verdicts are not shown.)`].join('\n')];
}

/** The messages of one `dimensions` call, from a group's scored verdicts. It shows no answer, model or variant. */
export function dimensionRequest(
  pack: Pack,
  scored: readonly Judgement[],
  { redactor, contextTokens }: { readonly redactor: Redactor; readonly contextTokens?: number },
): JudgeRequest {
  const [totals, verdicts] = evidence(pack, scored, dimensionTokens(pack, contextTokens).room, redactor);
  const pieces = [...rubricPieces(pack), ...section('totals', totals), ...section('verdicts', verdicts)];
  const { text } = redactor.assemble(pieces);
  const masked = hasMask(text);
  return { system: withMasksExplained(DIMENSION_INSTRUCTIONS, masked), user: text, masked };
}
