import { type EvalEvent, evalEventSchema } from '../events/events.js';
import { CellTable } from '../live/cell-table.js';
import type { TableFold } from '../live/event-view.js';
import {
  type EvalCellRow,
  type EvalView,
  type PreflightRow,
  ROW_WINDOW,
  type RowsPage,
  type RowsQuery,
} from '../wire.js';

const UNANSWERED = {
  ...({ status: 'running', ok: null, ttft_s: null, e2e_s: null, decode_tps: null } as const),
  ...{ content_empty: false, error: '', reasoning_chars: 0 },
};

/** Folds the events of `events.jsonl`, each in constant time. */
export class EvalFold implements TableFold {
  readonly table = new CellTable<EvalCellRow>();
  readonly #running = new Map<number, EvalCellRow>();
  #preflight: readonly PreflightRow[] = [];
  #total = 0;
  #ok = 0;
  #failed = 0;
  #timed = 0;
  #seconds = 0;
  #concurrency = 1;
  #afterAnswer = false;
  #finished = false;

  add(value: unknown): void {
    const event = evalEventSchema.safeParse(value).data;
    if (!event) return;
    if (event.type === 'preflight') this.#preflight = event.results;
    else if (event.type === 'cell_start') this.#start(event);
    else if (event.type === 'cell_done') this.#end(event);
    else {
      this.#total = Math.max(this.#total, event.total ?? 0);
      this.#finished = event.type === 'run_done';
      this.#concurrency = (event.type === 'run_start' && event.concurrency) || 1;
      this.#running.clear();
    }
    this.#afterAnswer = event.type === 'cell_done';
  }

  totals(): Omit<EvalView, 'cells' | 'title' | 'notice'> {
    const done = this.#ok + this.#failed;
    const left = this.#total - done;
    const isKnown = !this.#finished && left > 0 && this.#timed > 0;
    return {
      view: 'eval',
      total: this.#total,
      done,
      ok: this.#ok,
      failed: this.#failed,
      eta_s: isKnown ? (this.#seconds / this.#timed) * Math.max(1, left / this.#concurrency) : null,
      finished: this.#finished,
      preflight: this.#preflight,
      running: [...this.#running.values()].slice(-ROW_WINDOW),
      ...this.table.facets(),
    };
  }

  page(query: RowsQuery): RowsPage<EvalCellRow> {
    const meets = ({ status, ok }: EvalCellRow): boolean =>
      !query.status || query.status === (status === 'running' ? status : ok ? 'ok' : 'failed');
    return this.table.page(query, meets, ({ error }) => error);
  }

  #start(event: Extract<EvalEvent, { type: 'cell_start' }>): void {
    const { i, model, variant, prompt_id, category } = event;
    const { key, seq, earlier } = this.table.locate(event);
    if (earlier?.status === 'done') return;
    const row = { key, seq, i, model, variant, prompt_id, category, ...UNANSWERED };
    this.table.put(row);
    this.#running.set(seq, row);
    // A worker that has just been freed takes the next cell, so every worker is now busy.
    if (this.#afterAnswer) this.#concurrency = Math.max(this.#concurrency, this.#running.size);
  }

  #end(event: Extract<EvalEvent, { type: 'cell_done' }>): void {
    const { i, model, variant, prompt_id, ok, ttft_s, e2e_s, decode_tps, content_empty, error, reasoning_chars } =
      event;
    const { key, seq, earlier } = this.table.locate(event);
    const row: EvalCellRow = {
      ...{ key, seq, i, model, variant, prompt_id, category: earlier?.category ?? '', status: 'done' },
      ...{ ok, ttft_s, e2e_s, decode_tps, content_empty, error, reasoning_chars },
    };
    if (earlier?.status === 'done') this.#count(earlier, -1);
    this.#count(row, 1);
    this.table.put(row);
    this.#running.delete(seq);
  }

  #count({ ok, e2e_s: seconds }: EvalCellRow, step: 1 | -1): void {
    if (ok) this.#ok += step;
    else this.#failed += step;
    if (seconds === null) return;
    this.#timed += step;
    this.#seconds += step * seconds;
  }
}
