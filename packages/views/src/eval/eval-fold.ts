import { type EvalEvent, evalEventSchema } from '../events/events.js';
import { plural } from '../format.js';
import { CellTable } from '../live/cell-table.js';
import type { TableFold, Unfolded } from '../live/event-view.js';
import { type Ending, RunStatus } from '../live/run-status.js';
import {
  type EvalCellRow,
  type EvalView,
  type PreflightRow,
  ROW_WINDOW,
  type RowsPage,
  type RowsQuery,
} from '../wire.js';
import { answerKind } from './answer-kind.js';

const UNANSWERED = {
  ...({ status: 'running', ok: null, ttft_s: null, e2e_s: null, decode_tps: null } as const),
  ...{ content_empty: false, error: '', reasoning_chars: 0, cut_off: '' },
};

/** Folds the events of `events.jsonl`, each in constant time. */
export class EvalFold implements TableFold {
  readonly table = new CellTable<EvalCellRow>();
  readonly #running = new Map<number, EvalCellRow>();
  /** Failed cells that the present run will ask for again, as they were. */
  readonly #waiting = new Map<number, EvalCellRow>();
  readonly #status = new RunStatus();
  readonly #counts = { whole: 0, empty: 0, cut_off: 0, failed: 0 };
  #preflight: readonly PreflightRow[] = [];
  #total = 0;
  #timed = 0;
  #seconds = 0;
  #concurrency = 1;
  #afterAnswer = false;

  add(value: unknown): void {
    const event = evalEventSchema.safeParse(value).data;
    if (!event) return;
    if (event.type === 'preflight') this.#preflight = event.results;
    else if (event.type === 'cell_start') this.#start(event);
    else if (event.type === 'cell_done') this.#end(event);
    else {
      this.#total = Math.max(this.#total, event.total ?? 0);
      this.#settle();
      if (event.type === 'run_done') this.#status.end(event);
      else this.#begin(event);
    }
    this.#afterAnswer = event.type === 'cell_done';
  }

  totals(): Omit<EvalView, 'cells' | Unfolded> {
    const { whole, empty, cut_off, failed } = this.#counts;
    const ok = whole + empty + cut_off;
    const left = this.#total - ok - failed;
    const isKnown = !this.#status.isOver && left > 0 && this.#timed > 0;
    return {
      view: 'eval',
      total: this.#total,
      done: ok + failed,
      ...{ ok, failed, empty, cut_off, listed: this.table.size },
      eta_s: isKnown ? (this.#seconds / this.#timed) * Math.max(1, left / this.#concurrency) : null,
      ...this.#status.fields(() => this.#inferEnding(left)),
      preflight: this.#preflight,
      running: [...this.#running.values()].slice(-ROW_WINDOW),
      ...this.table.facets(),
    };
  }

  page(query: RowsQuery): RowsPage<EvalCellRow> {
    const { status } = query;
    const meets = (row: EvalCellRow): boolean =>
      !status ||
      (row.status === 'done' ? status === answerKind(row) || (status === 'ok' && !!row.ok) : status === row.status);
    return this.table.page(query, meets, ({ error, cut_off }) => `${error} ${cut_off}`);
  }

  #inferEnding(left: number): Ending {
    if (left > 0) return { outcome: 'stopped', reason: `The run ended with ${plural(left, 'answer')} to go.` };
    const { failed } = this.#counts;
    const first = failed > 0 && this.table.select().find(({ ok }) => ok === false);
    if (!first) return { outcome: 'finished' };
    const reason = `${plural(failed, 'answer')} failed. ${first.model} on ${first.prompt_id}: ${first.error}`;
    return { outcome: failed === this.table.size ? 'failed' : 'incomplete', reason };
  }

  #begin({ ts, concurrency, kept }: Extract<EvalEvent, { type: 'run_start' }>): void {
    this.#status.begin(ts);
    this.#concurrency = concurrency || 1;
    if (kept === undefined) return;
    for (const row of this.table.select().filter(({ ok }) => ok === false)) {
      this.#waiting.set(row.seq, row);
      this.#put({ ...row, ...UNANSWERED, status: 'waiting' }, row);
    }
  }

  /** Once a run is over, nothing is under way. A cell that it did not get to ask again is still a failed one. */
  #settle(): void {
    for (const row of this.#running.values()) this.#put({ ...row, status: 'stopped' });
    for (const row of this.#waiting.values()) this.#put(row);
    this.#running.clear();
    this.#waiting.clear();
  }

  #start(event: Extract<EvalEvent, { type: 'cell_start' }>): void {
    const { i, model, variant, prompt_id, category } = event;
    const { key, seq, earlier } = this.table.locate(event);
    if (earlier?.ok) return;
    if (earlier?.status === 'done') this.#waiting.set(seq, earlier);
    const row = { key, seq, i, model, variant, prompt_id, category, ...UNANSWERED };
    this.#put(row, earlier);
    this.#running.set(seq, row);
    // A worker that has just been freed takes the next cell, so every worker is now busy.
    if (this.#afterAnswer) this.#concurrency = Math.max(this.#concurrency, this.#running.size);
  }

  #end(event: Extract<EvalEvent, { type: 'cell_done' }>): void {
    const { i, model, variant, prompt_id, ok, ttft_s, e2e_s, decode_tps, content_empty, error, reasoning_chars } =
      event;
    const { key, seq, earlier } = this.table.locate(event);
    const row: EvalCellRow = {
      ...{
        key,
        seq,
        i,
        model,
        variant,
        prompt_id,
        category: event.category ?? earlier?.category ?? '',
        status: 'done',
      },
      ...{ ok, ttft_s, e2e_s, decode_tps, content_empty, error, reasoning_chars, cut_off: event.cut_off ?? '' },
    };
    this.#put(row, earlier);
    this.#running.delete(seq);
    this.#waiting.delete(seq);
    this.#status.hear(event.ts);
  }

  #put(row: EvalCellRow, earlier?: EvalCellRow): void {
    if (earlier) this.#count(earlier, -1);
    this.#count(row, 1);
    this.table.put(row);
  }

  #count(row: EvalCellRow, step: 1 | -1): void {
    if (row.status !== 'done') return;
    this.#counts[answerKind(row)] += step;
    if (row.e2e_s === null) return;
    this.#timed += step;
    this.#seconds += step * row.e2e_s;
  }
}
