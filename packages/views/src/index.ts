export { applyPatch } from './apply-patch.js';
export { cursorOf } from './cursor-of.js';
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
export * from './wire.js';
