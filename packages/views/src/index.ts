export { applyPatch } from './apply-patch.js';
export { cursorOf } from './cursor-of.js';
export { type EvalSource, evalView } from './eval/eval-view.js';
export {
  EVAL_EVENTS_FILE,
  type EvalEvent,
  evalEventSchema,
  RESOURCES_FILE,
  type ResourceSample,
  resourceSampleSchema,
} from './events/eval-events.js';
export { JUDGE_EVENTS_FILE, type JudgeEvent, judgeEventSchema } from './events/judge-events.js';
export { parseLine } from './events/parse-line.js';
export { describeRate, VERDICTS } from './follow-up.js';
export { judgeView } from './judge/judge-view.js';
export {
  type LineSink,
  type LineSource,
  type LiveView,
  type Message,
  QueryError,
  type Route,
} from './live/live-view.js';
export { provisionalView } from './live/provisional-view.js';
export { markdownTable, markdownText } from './markdown-text.js';
export { localDay } from './sessions/count-findings.js';
export { markQuotes } from './sessions/mark-quotes.js';
export type { FindingEntry, GroupedProblems, SessionsActivity, SessionsSource } from './sessions/sessions-source.js';
export { sessionsView } from './sessions/sessions-view.js';
export * from './wire.js';
