import { type ResourceSample, resourceSampleSchema } from '../events/events.js';
import { eventView, type Fold, follow, type RunSource } from '../live/event-view.js';
import type { LineSource, LiveView, Message } from '../live/live-view.js';
import type { Load } from '../wire.js';
import { EvalFold } from './eval-fold.js';

const MOST_POINTS = 240;

type Point = Load['history'][number];

const higher = (a: Point, b: Point | undefined): Point => (b && b.sys_used_mb > a.sys_used_mb ? b : a);

/** Folds the samples of `resources.jsonl` in bounded memory. */
export class LoadFold implements Fold {
  #latest: ResourceSample | undefined;
  #throttleSeen = false;
  #history: Point[] = [];
  #samplesPerPoint = 1;
  #samples = 0;

  add(value: unknown): void {
    const sample = resourceSampleSchema.safeParse(value).data;
    if (!sample) return;
    // The first sample of a run has no earlier one to measure the processor against.
    this.#latest = { ...sample, cpu_pct: sample.cpu_pct ?? this.#latest?.cpu_pct ?? null };
    this.#throttleSeen ||= sample.throttled;
    const { ts, sys_used_mb } = sample;
    if (sys_used_mb === null) return;
    if (this.#samples === MOST_POINTS * this.#samplesPerPoint) {
      this.#history = this.#history.flatMap((point, at, all) => (at % 2 === 0 ? higher(point, all[at + 1]) : []));
      this.#samplesPerPoint *= 2;
    }
    const at = Math.floor(this.#samples++ / this.#samplesPerPoint);
    this.#history[at] = higher({ ts, sys_used_mb }, this.#history[at]);
  }

  /** Undefined before the first sample. */
  load(): Load | undefined {
    if (!this.#latest) return undefined;
    const { ts: _ts, baseline: _baseline, mem_pressure_level: mem_pressure, ...latest } = this.#latest;
    return { ...latest, mem_pressure, any_throttle_seen: this.#throttleSeen, history: [...this.#history] };
  }
}

export interface EvalSource extends RunSource {
  /** The lines of `resources.jsonl`. */
  readonly resources: LineSource;
}

/** The collecting of a bundle's answers, and the load on its host. */
export function evalView({ resources, ...source }: EvalSource): LiveView {
  const cells = eventView({ ...source, rowsField: 'cells', createFold: () => new EvalFold() });
  const catchUp = follow(resources, () => new LoadFold());
  let load: Message[] = [];
  return {
    ...cells,
    async refresh() {
      const patches = await cells.refresh();
      const { fold, changed } = await catchUp();
      if (!changed) return patches;
      const [data, earlier] = [fold.load(), JSON.stringify(load)];
      load = data ? [{ event: 'load', data }] : [];
      return JSON.stringify(load) === earlier ? patches : [...patches, ...load];
    },
    opening: () => [...cells.opening(), ...load],
  };
}
