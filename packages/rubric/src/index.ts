export { BundleError } from './bundle/files.js';
export { lockBundle } from './bundle/lock-bundle.js';
export { type Bundle, bundleFolder, type OpenOptions, openBundle } from './bundle/open-bundle.js';
export { type Cell, cellId, type Group, type Judgement, type Report, type Response } from './bundle/rows.js';
export { type BundleCalibration, calibrateBundle, type Rating } from './calibrate/calibrate-bundle.js';
export { type ComparedPair, type Comparison, compareBundles } from './compare/compare-bundles.js';
export type { AnswerSide, DifferingAnswer } from './compare/differing-answers.js';
export { loadEvalConfig } from './eval/eval-config.js';
export { type EvalOptions, type EvalResult, type EvalStart, runEval } from './eval/run-eval.js';
export * from './judging/judge-bundle.js';
export type { JudgingSpend, JudgingStop } from './judging/judge-calls.js';
export * from './judging/plan/estimate-judging.js';
export { type JudgingPlan, planJudging } from './judging/plan/plan-judging.js';
export { BundleReader } from './monitor/bundle-reader.js';
export { type BundleSourceOptions, bundleSource, likelyView } from './monitor/bundle-source.js';
export { type LoadedPack, loadPack, type Pack } from './pack/load-pack.js';
export { buildScorecard } from './scorecard/build-scorecard.js';
export * from './scorecard/describe.js';
export { answerName, excerpt, groupName, itemName } from './scorecard/names.js';
export { reportsOf } from './scorecard/reports-of.js';
export {
  awaitsJudge,
  failingGroups,
  gateRefusals,
  isComplete,
  type Level,
  type Master,
  type Notice,
  type Recommendation,
  type Scorecard,
} from './scorecard/scorecard.js';
export { writeScorecard } from './scorecard/write-scorecard.js';
