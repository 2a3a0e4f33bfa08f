export { applyPatch, cursorOf } from './apply-patch.js';
export type * from './bundle-wire.js';
export { type EvalSource, evalView } from './eval/eval-view.js';
export * from './events/events.js';
export { describeRate, VERDICTS } from './follow-up.js';
export { fixed, markdownTable, markdownText, markQuotes } from './format.js';
export { judgeView } from './judge/judge-view.js';
export type { BundleParts, RunSource } from './live/event-view.js';
export {
  type Action,
  type LineSink,
  type LineSource,
  type LiveView,
  type Message,
  provisionalView,
  QueryError,
  type Route,
} from './live/live-view.js';
export { searchWords } from './live/page-of.js';
export type { Ending } from './live/run-status.js';
export type * from './reader/answers-wire.js';
export type * from './reader/rules-wire.js';
export * from './reader/session-wire.js';
export * from './reader/wording.js';
export { localDay } from './sessions/count-findings.js';
export type * from './sessions/sessions-source.js';
export { sessionsView } from './sessions/sessions-view.js';
export * from './wire.js';
