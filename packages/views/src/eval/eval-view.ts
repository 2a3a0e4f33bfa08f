import { eventView } from '../live/event-view.js';
import { follow } from '../live/follow.js';
import type { LineSource, LiveView, Message } from '../live/live-view.js';
import { EvalFold } from './eval-fold.js';
import { LoadFold } from './load-fold.js';

export interface EvalSource {
  readonly title: string;
  /** The lines of `events.jsonl`. */
  readonly events: LineSource;
  /** The lines of `resources.jsonl`. */
  readonly resources: LineSource;
}

/** The collecting of a bundle's answers, and the load on its host. */
export function evalView({ title, events, resources }: EvalSource): LiveView {
  const cells = eventView({ title, events, rowsField: 'cells', createFold: () => new EvalFold() });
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
