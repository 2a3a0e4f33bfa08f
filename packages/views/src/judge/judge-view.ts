import { EVENT_RATIONALE_LENGTH, type JudgeEvent, judgeEventSchema } from '../events/events.js';
import { plural } from '../format.js';
import { CellTable } from '../live/cell-table.js';
import { eventView, type RunSource, type TableFold, type Unfolded } from '../live/event-view.js';
import type { LiveView } from '../live/live-view.js';
import { type Ending, RunStatus } from '../live/run-status.js';
import type { JudgeView, MasterRow, RowsPage, RowsQuery, Scores, VerdictRow } from '../wire.js';

/** 50 ms, and a little for the rounding of times since 1970. */
const BURST_GAP_S = 0.050_001;
const SHORTEST_PAUSE_S = 300;
const OUT_OF_SCALE = 10;

/** What a run says of itself at its start. The Python tool gives only the time. */
interface Start {
  readonly ts?: number;
  /** The verdicts that come first and took no call. */
  readonly replayed?: number;
  readonly concurrency?: number;
}

/**
 * The seconds that each verdict of one run takes. Only the replay is left out: later verdicts that arrive together
 * come from concurrent calls, and count in full. Where a run does not say how many it replays, they are the opening burst.
 */
export class Pace {
  readonly #concurrency: number;
  /** Undefined where the replay must be inferred. */
  #toReplay: number | undefined;
  #last: number | undefined;
  #seconds = 0;
  #verdicts = 0;
  #longest = 0;

  constructor({ ts, replayed, concurrency }: Start = {}) {
    this.#concurrency = concurrency || 1;
    this.#toReplay = replayed;
    this.#last = replayed === undefined ? undefined : ts;
  }

  add(ts: number): void {
    const gap = Math.max(0, ts - (this.#last ?? ts));
    this.#last = ts;
    if (this.#toReplay) {
      this.#toReplay--;
      return;
    }
    const inferring = this.#toReplay === undefined;
    if (inferring && this.#verdicts === 0 && gap <= BURST_GAP_S) return;
    const isPause = this.#verdicts > 0 && gap > Math.max(SHORTEST_PAUSE_S, OUT_OF_SCALE * this.#longest);
    // A second gap like a pause is taken for the pace.
    this.#longest = Math.max(this.#longest, gap);
    if (isPause) return;
    // All that came before was still the opening: a replay that stuttered, or the first wave of concurrent calls.
    if (inferring && gap > OUT_OF_SCALE * this.#seconds) [this.#seconds, this.#verdicts] = [0, 0];
    this.#seconds += gap;
    this.#verdicts++;
  }

  secondsFor(verdicts: number): number | null {
    // The time so far has also gone into the rest of the current wave of calls.
    const paidFor = Math.ceil(this.#verdicts / this.#concurrency) * this.#concurrency;
    return paidFor > 0 && verdicts > 0 ? (this.#seconds / paidFor) * verdicts : null;
  }
}

/** The figures of a set of verdicts. One without a score counts towards none of the others. */
class Tally {
  readonly #histogram = { 1: 0, 2: 0, 3: 0, 4: 0, 5: 0 };
  #scored = 0;
  #unscored = 0;
  #redFlags = 0;
  #sum = 0;

  count({ score, red_flag, unscored }: VerdictRow, step: 1 | -1 = 1): void {
    if (unscored) {
      this.#unscored += step;
      return;
    }
    this.#histogram[score as 1] += step;
    this.#scored += step;
    this.#sum += step * score;
    if (red_flag) this.#redFlags += step;
  }

  scores(): Scores {
    const mean_score = this.#scored > 0 ? this.#sum / this.#scored : null;
    return { histogram: { ...this.#histogram }, red_flags: this.#redFlags, unscored: this.#unscored, mean_score };
  }
}

const SCORES = [1, 2, 3, 4, 5];

/** Folds the events of `judge_events.jsonl`, each in constant time. */
class JudgeFold implements TableFold {
  readonly table = new CellTable<VerdictRow>();
  readonly #tally = new Tally();
  readonly #masters = new Map<string, MasterRow>();
  readonly #status = new RunStatus();
  #pace = new Pace();
  #total = 0;

  add(value: unknown): void {
    const event = judgeEventSchema.safeParse(value).data;
    if (event?.type === 'verdict') this.#addVerdict(event);
    else if (event?.type === 'judge_done') this.#status.end(event);
    else if (event?.type === 'judge_start') {
      this.#total = event.total;
      this.#status.begin(event.ts);
      this.#masters.clear();
      this.#pace = new Pace(event);
    } else if (event?.type === 'master') {
      const { model, variant, pct, safety_passed, safety_reason, notes = [], warnings = [] } = event;
      const level = event.rubric_level ?? null;
      const recommendation = event.recommendation ?? level ?? '';
      const row = { model, variant, pct, safety_passed, safety_reason, recommendation, level, notes, warnings };
      this.#masters.set(JSON.stringify([model, variant]), row);
    }
  }

  totals(): Omit<JudgeView, 'verdicts' | Unfolded> {
    return {
      view: 'judge',
      total: this.#total,
      done: this.table.size,
      ...this.#tally.scores(),
      eta_s: this.#status.isOver ? null : this.#pace.secondsFor(this.#total - this.table.size),
      ...this.#status.fields(() => this.#inferEnding()),
      masters: [...this.#masters.values()],
      ...this.table.facets(),
    };
  }

  page(query: RowsQuery): RowsPage<VerdictRow> {
    const meets = ({ score, unscored, red_flag }: VerdictRow): boolean =>
      (!query.score || query.score === (unscored ? 'unscored' : String(score))) &&
      (query.red_flag !== 'true' || (red_flag && !unscored));
    return this.table.page(query, meets, ({ rationale }) => rationale);
  }

  scores(query: RowsQuery): Scores {
    const tally = new Tally();
    for (const row of this.table.select(query)) tally.count(row);
    return tally.scores();
  }

  /** Every run that reaches its end gives the master rows. */
  #inferEnding(): Ending {
    const left = this.#total - this.table.size;
    if (left > 0) return { outcome: 'stopped', reason: `The run ended with ${plural(left, 'verdict')} to go.` };
    if (this.#masters.size === 0) return { outcome: 'stopped', reason: 'The run ended before it had a scorecard.' };
    if (this.#tally.scores().mean_score === null) return { outcome: 'failed', reason: 'No answer has a score.' };
    const isWhole = [...this.#masters.values()].every(({ pct }) => pct !== null);
    return isWhole ? { outcome: 'finished' } : { outcome: 'incomplete', reason: 'The scorecard is incomplete.' };
  }

  #addVerdict(event: Extract<JudgeEvent, { type: 'verdict' }>): void {
    const { i, model, variant, prompt_id, category, score, red_flag, unscored, whole_rationale: whole } = event;
    if (!unscored && !SCORES.includes(score)) return;
    const { key, seq, earlier } = this.table.locate(event);
    const rationale = whole ?? event.rationale;
    const row = { key, seq, i, model, variant, prompt_id, category, score, red_flag, unscored, rationale };
    const isCut = !whole && rationale.length >= EVENT_RATIONALE_LENGTH;
    if (earlier) this.#tally.count(earlier, -1);
    this.#tally.count(row);
    this.table.put(isCut ? Object.assign(row, { rationale_cut: true as const }) : row);
    this.#pace.add(event.ts);
    this.#status.hear(event.ts);
  }
}

/** The judging of a bundle, from the lines of `judge_events.jsonl`. */
export function judgeView(source: RunSource): LiveView {
  return eventView({
    ...source,
    rowsField: 'verdicts',
    createFold: () => new JudgeFold(),
    routes: { scores: (fold, query) => fold.scores(query), scorecard: () => source.bundle?.scorecard() },
  });
}
