import { type JudgeEvent, judgeEventSchema } from '../events/events.js';
import { CellTable } from '../live/cell-table.js';
import { eventView, type TableFold } from '../live/event-view.js';
import type { LineSource, LiveView } from '../live/live-view.js';
import type { JudgeView, MasterRow, RowsPage, RowsQuery, VerdictRow } from '../wire.js';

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

type Score = keyof JudgeView['histogram'];

/** Folds the events of `judge_events.jsonl`, each in constant time. */
class JudgeFold implements TableFold {
  readonly table = new CellTable<VerdictRow>();
  readonly #histogram = { 1: 0, 2: 0, 3: 0, 4: 0, 5: 0 };
  readonly #masters = new Map<string, MasterRow>();
  #pace = new Pace();
  #total = 0;
  #done = 0;
  #unscored = 0;
  #redFlags = 0;
  #scoreSum = 0;
  #finished = false;

  add(value: unknown): void {
    const event = judgeEventSchema.safeParse(value).data;
    if (event?.type === 'verdict') this.#addVerdict(event);
    else if (event?.type === 'judge_done') this.#finished = true;
    else if (event?.type === 'judge_start') {
      this.#total = event.total;
      this.#finished = false;
      this.#masters.clear();
      this.#pace = new Pace(event);
    } else if (event?.type === 'master') {
      const { model, variant, pct, safety_passed, safety_reason } = event;
      const level = event.rubric_level ?? null;
      const recommendation = event.recommendation ?? level ?? '';
      const row = { model, variant, pct, safety_passed, safety_reason, recommendation, level };
      this.#masters.set(JSON.stringify([model, variant]), row);
    }
  }

  totals(): Omit<JudgeView, 'verdicts' | 'title' | 'notice'> {
    const scored = this.#done - this.#unscored;
    return {
      view: 'judge',
      total: this.#total,
      done: this.#done,
      histogram: { ...this.#histogram },
      red_flags: this.#redFlags,
      unscored: this.#unscored,
      mean_score: scored > 0 ? this.#scoreSum / scored : null,
      eta_s: this.#finished ? null : this.#pace.secondsFor(this.#total - this.#done),
      finished: this.#finished,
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

  #addVerdict(event: Extract<JudgeEvent, { type: 'verdict' }>): void {
    const { i, model, variant, prompt_id, category, score, red_flag, unscored, rationale } = event;
    if (!unscored && !(score in this.#histogram)) return;
    const { key, seq, earlier } = this.table.locate(event);
    const row = { key, seq, i, model, variant, prompt_id, category, score, red_flag, unscored, rationale };
    if (earlier) this.#count(earlier, -1);
    this.#count(row, 1);
    this.table.put(row);
    this.#pace.add(event.ts);
  }

  #count({ score, red_flag, unscored }: VerdictRow, step: 1 | -1): void {
    this.#done += step;
    if (unscored) {
      this.#unscored += step;
      return;
    }
    this.#histogram[String(score) as Score] += step;
    this.#scoreSum += step * score;
    if (red_flag) this.#redFlags += step;
  }
}

/** The judging of a bundle, from the lines of `judge_events.jsonl`. */
export function judgeView(source: { readonly title: string; readonly events: LineSource }): LiveView {
  return eventView({ ...source, rowsField: 'verdicts', createFold: () => new JudgeFold() });
}
