import { eventView } from '../live/event-view.js';
import type { LineSource, LiveView } from '../live/live-view.js';
import { JudgeFold } from './judge-fold.js';

/** The judging of a bundle, from the lines of `judge_events.jsonl`. */
export function judgeView(source: { readonly title: string; readonly events: LineSource }): LiveView {
  return eventView({ ...source, rowsField: 'verdicts', createFold: () => new JudgeFold() });
}
