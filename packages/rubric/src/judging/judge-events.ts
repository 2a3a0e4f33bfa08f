import type { JudgeEvent } from '@touchstone/views';
import type { Judgement } from '../bundle/rows.js';
import type { Scorecard } from '../scorecard/scorecard.js';
import { shorten } from './requests/markup.js';

const RATIONALE_LENGTH = 160;

const now = (): number => Date.now() / 1000;

/** Turns the steps of a run into its events, and numbers the verdicts. */
export class JudgeEvents {
  readonly #emit: (event: JudgeEvent) => void;
  readonly #total: number;
  #verdicts = 0;
  #scored = 0;

  /** Emits `judge_start`. */
  constructor(start: { total: number; replayed?: number; concurrency?: number }, emit: (event: JudgeEvent) => void) {
    this.#emit = emit;
    this.#total = start.total;
    emit({ ts: now(), type: 'judge_start', ...start });
  }

  verdict({ model, variant, prompt_id, repeat, category, score, red_flag, unscored, rationale }: Judgement): void {
    if (!unscored) this.#scored++;
    this.#emit({
      ...{ ts: now(), type: 'verdict', i: this.#verdicts++, model, variant, prompt_id, repeat, category },
      ...{ score, red_flag, unscored, rationale: shorten(rationale, RATIONALE_LENGTH) },
    });
  }

  masters({ masters }: Scorecard): void {
    for (const { model, variant, pct, safety_passed, safety_reason, recommendation, level } of masters) {
      this.#emit({
        ...{ ts: now(), type: 'master', model, variant, pct, safety_passed, safety_reason, recommendation },
        rubric_level: level,
      });
    }
  }

  done(): void {
    this.#emit({ ts: now(), type: 'judge_done', total: this.#total, scored: this.#scored });
  }
}
