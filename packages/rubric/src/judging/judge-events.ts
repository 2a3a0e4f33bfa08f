import { type Ending, EVENT_RATIONALE_LENGTH, type JudgeEvent } from '@touchstone/views';
import { groupId, type Judgement, timestamp } from '../bundle/rows.js';
import { describeNotice } from '../scorecard/describe.js';
import { answerName, groupName } from '../scorecard/names.js';
import { gateRefusals, isComplete, type Notice, type Scorecard } from '../scorecard/scorecard.js';
import { shorten } from './requests/instructions.js';

const inWords = (notice: Notice): string => describeNotice(notice, 'en');

/** How judging has ended, going by what the bundle holds. It is `finished` where the command would exit with 0. */
export function judgingEnd(scorecard: Scorecard): Ending {
  const { masters, notices, verdicts } = scorecard;
  const awaiting = notices.find((notice) => notice.kind === 'awaiting-judge');
  const miss = verdicts.find(({ score }) => score === null);
  if (miss && masters.every(({ scored }) => scored === 0)) {
    return {
      outcome: 'failed',
      reason: `No answer has a score. ${groupName(miss)}, ${answerName(miss)}: ${miss.rationale}`,
    };
  }
  const lacking = masters.find(({ missing }) => missing.length > 0);
  if (lacking)
    return { outcome: 'incomplete', reason: `${groupName(lacking)} is incomplete: ${lacking.safety_reason}.` };
  const cause = awaiting ?? notices.find(({ kind }) => kind === 'absent-groups' || kind === 'no-answers');
  if (cause || !isComplete(scorecard)) return { outcome: 'incomplete', reason: cause && inWords(cause) };
  return { outcome: 'finished' };
}

type Start = Omit<Extract<JudgeEvent, { type: 'judge_start' }>, 'ts' | 'type'>;

/** Turns the steps of a run into its events, and numbers the verdicts. */
export class JudgeEvents {
  readonly #emit: (event: JudgeEvent) => void;
  readonly #total: number;
  #verdicts = 0;
  #scored = 0;

  /** Emits `judge_start`. */
  constructor(start: Start, emit: (event: JudgeEvent) => void) {
    this.#emit = emit;
    this.#total = start.total;
    emit({ ts: timestamp(), type: 'judge_start', ...start });
  }

  verdict({ model, variant, prompt_id, repeat, category, score, red_flag, unscored, rationale }: Judgement): void {
    if (!unscored) this.#scored++;
    this.#emit({
      ...{ ts: timestamp(), type: 'verdict', i: this.#verdicts++, model, variant, prompt_id, repeat, category },
      ...{ score, red_flag, unscored, rationale: shorten(rationale, EVENT_RATIONALE_LENGTH) },
      ...(rationale.length >= EVENT_RATIONALE_LENGTH && { whole_rationale: rationale }),
    });
  }

  masters(scorecard: Scorecard): void {
    for (const { model, variant, pct, safety_passed, safety_reason, recommendation, level } of scorecard.masters) {
      const isOwn = (notice: Notice): boolean =>
        'group' in notice && groupId(notice.group) === groupId({ model, variant });
      this.#emit({
        ...{ ts: timestamp(), type: 'master', model, variant, pct, safety_passed, safety_reason, recommendation },
        rubric_level: level,
        notes: scorecard.notices.filter(isOwn).map(inWords),
        warnings: gateRefusals(scorecard).filter(isOwn).map(inWords),
      });
    }
  }

  done(ending?: Ending): void {
    this.#emit({ ts: timestamp(), type: 'judge_done', total: this.#total, scored: this.#scored, ...ending });
  }
}
