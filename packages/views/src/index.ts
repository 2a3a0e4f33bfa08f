export { applyPatch, cursorOf } from './apply-patch.js';
export { type EvalSource, evalView } from './eval/eval-view.js';
export {
  EVAL_EVENTS_FILE,
  type EvalEvent,
  evalEventSchema,
  RESOURCES_FILE,
  type ResourceSample,
  resourceSampleSchema,
} from './events/eval-events.js';
export { parseLine } from './events/fields.js';
export { JUDGE_EVENTS_FILE, type JudgeEvent, judgeEventSchema } from './events/judge-events.js';
export { describeRate, VERDICTS } from './follow-up.js';
export { markdownTable, markdownText, markQuotes } from './format.js';
export { judgeView } from './judge/judge-view.js';
export {
  type LineSink,
  type LineSource,
  type LiveView,
  type Message,
  provisionalView,
  QueryError,
  type Route,
} from './live/live-view.js';
export { localDay } from './sessions/count-findings.js';
export type { FindingEntry, GroupedProblems, SessionsActivity, SessionsSource } from './sessions/sessions-source.js';
export { sessionsView } from './sessions/sessions-view.js';
export * from './wire.js';
