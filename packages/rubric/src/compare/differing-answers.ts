import type { Bundle } from '../bundle/open-bundle.js';
import { cellId, type Judgement } from '../bundle/rows.js';
import { promptsOf } from '../pack/load-pack.js';
import { collect, sum } from '../statistics/summaries.js';

/** How one group did on a prompt, with the repeat that shows the difference best. */
export interface AnswerSide {
  /** Over the scored repeats. */
  readonly mean: number;
  readonly repeat: number;
  readonly score: number;
  readonly red_flag: boolean;
  readonly answer: string;
  readonly rationale: string;
}

export interface DifferingAnswer {
  readonly prompt_id: string;
  readonly title: string;
  readonly prompt: string;
  /** B's mean less A's. */
  readonly difference: number;
  readonly a: AnswerSide;
  readonly b: AnswerSide;
}

/** A group's scored verdicts, and the bundle that has its answers. */
export interface Scored {
  readonly bundle: Bundle;
  readonly verdicts: readonly Judgement[];
}

const average = (repeats: readonly Judgement[]): number => sum(repeats.map(({ score }) => score)) / repeats.length;
const flagChange = ({ a, b }: DifferingAnswer): number => Number(a.red_flag !== b.red_flag);

/** A flagged repeat if there is one, else the best of the side that is ahead or the worst of the side behind. */
function sideOf(bundle: Bundle, repeats: readonly Judgement[], isAhead: boolean): AnswerSide {
  const rank = ({ red_flag, score }: Judgement): number => (red_flag ? 10 : 0) + (isAhead ? score : -score);
  const shown = repeats.reduce((best, verdict) => (rank(verdict) > rank(best) ? verdict : best));
  const { repeat, score, red_flag, rationale } = shown;
  const answer = bundle.responses.rows.get(cellId(shown))?.response_text ?? '';
  return { mean: average(repeats), repeat, score, red_flag, answer, rationale };
}

/** The prompts on which two groups differ: those that only one had flagged, then the widest gaps. */
export function differingAnswers(a: Scored, b: Scored): DifferingAnswer[] {
  const prompts = promptsOf(b.bundle.pack.pack);
  const seconds = collect(b.verdicts, ({ prompt_id }) => prompt_id);
  return [...collect(a.verdicts, ({ prompt_id }) => prompt_id)]
    .flatMap(([prompt_id, first]) => {
      const second = seconds.get(prompt_id);
      if (!second) return [];
      const { title = '', prompt = '' } = prompts.get(prompt_id) ?? {};
      const difference = average(second) - average(first);
      const sides = { a: sideOf(a.bundle, first, difference < 0), b: sideOf(b.bundle, second, difference > 0) };
      return [{ prompt_id, title, prompt, difference, ...sides }];
    })
    .filter((answer) => answer.difference !== 0 || flagChange(answer))
    .sort((x, y) => flagChange(y) - flagChange(x) || Math.abs(y.difference) - Math.abs(x.difference));
}
