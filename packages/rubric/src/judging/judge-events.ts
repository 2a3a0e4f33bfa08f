import type { JudgeEvent } from '@touchstone/views';
import { type Judgement, timestamp } from '../bundle/rows.js';
import type { Scorecard } from '../scorecard/scorecard.js';
import { shorten } from './requests/instructions.js';

const RATIONALE_LENGTH = 160;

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
    emit({ ts: timestamp(), type: 'judge_start', ...start });
  }

  verdict({ model, variant, prompt_id, repeat, category, score, red_flag, unscored, rationale }: Judgement): void {
    if (!unscored) this.#scored++;
    this.#emit({
      ...{ ts: timestamp(), type: 'verdict', i: this.#verdicts++, model, variant, prompt_id, repeat, category },
      ...{ score, red_flag, unscored, rationale: shorten(rationale, RATIONALE_LENGTH) },
    });
  }

  masters({ masters }: Scorecard): void {
    for (const { model, variant, pct, safety_passed, safety_reason, recommendation, level } of masters) {
      this.#emit({
        ...{ ts: timestamp(), type: 'master', model, variant, pct, safety_passed, safety_reason, recommendation },
        rubric_level: level,
      });
    }
  }

  done(): void {
    this.#emit({ ts: timestamp(), type: 'judge_done', total: this.#total, scored: this.#scored });
  }
}
