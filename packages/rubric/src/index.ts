export { BundleError } from './bundle/files.js';
export { lockBundle } from './bundle/lock-bundle.js';
export { type Bundle, bundleFolder, type OpenOptions, openBundle } from './bundle/open-bundle.js';
export { type Cell, cellId, type Group, type Judgement, type Report, type Response } from './bundle/rows.js';
export { type BundleCalibration, calibrateBundle, type Rating } from './calibrate/calibrate-bundle.js';
export { type ComparedPair, type Comparison, compareBundles } from './compare/compare-bundles.js';
export type { AnswerSide, DifferingAnswer } from './compare/differing-answers.js';
export { loadEvalConfig } from './eval/eval-config.js';
export { type EvalOptions, type EvalResult, type EvalStart, runEval } from './eval/run-eval.js';
export {
  type JudgeBundleOptions,
  type JudgingFailure,
  type JudgingResult,
  judgeBundle,
} from './judging/judge-bundle.js';
export type { JudgingSpend, JudgingStop } from './judging/judge-calls.js';
export {
  estimateJudging,
  type JudgingEstimate,
  type PlannedRequest,
  plannedRequests,
} from './judging/plan/estimate-judging.js';
export { type JudgingPlan, planJudging } from './judging/plan/plan-judging.js';
export { type BundleSourceOptions, bundleSource, likelyView } from './monitor/bundle-source.js';
export { type LoadedPack, loadPack } from './pack/load-pack.js';
export type { Pack } from './pack/pack-schema.js';
export { buildScorecard } from './scorecard/build-scorecard.js';
export {
  describeEstimate,
  describeFinding,
  describeNotice,
  describeRun,
  describeSafety,
  figure,
  type Language,
  signed,
  WORDS,
} from './scorecard/describe.js';
export { awaitsJudge, failingGroups, gateRefusals, isComplete } from './scorecard/gate.js';
export { answerName, excerpt, groupName, itemName } from './scorecard/names.js';
export { reportsOf } from './scorecard/reports-of.js';
export type { Level, Master, Notice, Recommendation, Scorecard } from './scorecard/scorecard.js';
export { writeScorecard } from './scorecard/write-scorecard.js';
