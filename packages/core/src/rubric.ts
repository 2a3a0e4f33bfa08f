import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { absolutePath, expandHome, InputError, usablePath } from '@touchstone/host';
import type { ReplayCounts } from '@touchstone/models';
import { sendAsWritten } from '@touchstone/redact';
import * as rubric from '@touchstone/rubric';
import { chooseModel, type ModelChoice } from './judge/choose-model.js';
import { setUp, shipped, type Warns } from './set-up.js';

export interface BundleRequest extends Warns {
  /** A pack to use in place of the bundle's own. */
  readonly pack?: string;
}

export interface JudgeBundleRequest
  extends BundleRequest,
    ModelChoice,
    Pick<rubric.JudgeBundleOptions, 'rejudge' | 'concurrency' | 'lang' | 'emitEvents' | 'signal' | 'onEvent'> {
  readonly judgeConfig?: string;
  /** False sends prompts and answers as written, secrets included. */
  readonly redact?: boolean;
  /** Sends and writes nothing, and gives the requests. */
  readonly dryRun?: boolean;
  /** Sees the plan before anything is sent or written. False ends the run as `declined`. */
  readonly confirm?: (plan: BundlePlan) => boolean | Promise<boolean>;
}

/** What judging a bundle would send, and where. */
export interface BundlePlan {
  readonly folder: string;
  readonly model: string;
  readonly destination: string;
  /** Only recordings answer, so nothing is sent. */
  readonly offline: boolean;
  readonly estimate: rubric.JudgingEstimate;
  readonly notices: readonly string[];
  /** Verdicts that stand from earlier runs, how many of those saw a mask, and those that need no judge. */
  readonly verdicts: { readonly kept: number; readonly masked: number; readonly byRule: number };
}

export interface JudgeBundleResult extends rubric.JudgingResult {
  readonly recordings?: ReplayCounts;
}

export interface BundleDryRun {
  readonly plan: BundlePlan;
  readonly requests: Iterable<rubric.PlannedRequest>;
}

const open = (folder: string, { pack, onWarning }: BundleRequest): rubric.Bundle =>
  rubric.openBundle(folder, { packPath: pack, onWarning });

/** Writes a commented pack and configs to start from. A file that exists is kept. */
export async function init(given = '.'): Promise<{ written: string[]; kept: string[] }> {
  const folder = expandHome(given);
  const [written, kept]: [string[], string[]] = [[], []];
  let path = folder;
  try {
    mkdirSync(usablePath(folder), { recursive: true });
    for (const name of ['pack.yaml', 'eval.yaml', 'judge.yaml']) {
      path = join(folder, name);
      try {
        writeFileSync(usablePath(path), readFileSync(shipped(`templates/${name}`)), { flag: 'wx' });
        written.push(path);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
        kept.push(path);
      }
    }
  } catch (error) {
    throw new InputError(
      `${path} cannot be written (${(error as NodeJS.ErrnoException).code}); choose another folder.`,
    );
  }
  return { written, kept };
}

/** Puts a pack's prompts to models, and keeps the answers and timings in a bundle. */
export function evaluate(options: rubric.EvalOptions): Promise<rubric.EvalResult> {
  return rubric.runEval(options);
}

/** Has a model score a bundle's answers, and writes its scorecard. */
export function judgeBundle(
  folder: string,
  request?: JudgeBundleRequest & { readonly dryRun?: false },
): Promise<JudgeBundleResult>;
export function judgeBundle(folder: string, request: JudgeBundleRequest): Promise<JudgeBundleResult | BundleDryRun>;
export async function judgeBundle(
  folder: string,
  request: JudgeBundleRequest = {},
): Promise<JudgeBundleResult | BundleDryRun> {
  const { judgeModel, concurrency, rejudge, onWarning } = request;
  const context = setUp({ judgeConfigFile: request.judgeConfig, flags: { model: judgeModel, concurrency }, onWarning });
  const { settings } = context;
  const redactor = request.redact === false ? sendAsWritten : context.redactor;
  const { described, offline, create } = chooseModel(context, request);
  const describe = (plan: rubric.JudgingPlan): BundlePlan => ({
    folder: plan.bundle.folder,
    model: described.name,
    destination: described.destination,
    offline,
    estimate: rubric.estimateJudging(plan, described),
    notices: plan.notices,
    verdicts: {
      kept: plan.kept.length,
      masked: plan.kept.filter((verdict) => plan.bundle.notes.rows.get(rubric.cellId(verdict))?.masked).length,
      byRule: plan.byRule.length,
    },
  });
  if (request.dryRun) {
    const plan = rubric.planJudging(open(folder, request), { judge: described.name, rejudge });
    return { plan: describe(plan), requests: rubric.plannedRequests(plan, redactor) };
  }
  const model = create();
  const result = await rubric.judgeBundle(folder, {
    ...request,
    model,
    redactor,
    packPath: request.pack,
    configPath: request.judgeConfig && absolutePath(request.judgeConfig),
    concurrency: settings.concurrency,
    maxConsecutiveFailures: settings.judge.max_consecutive_failures,
    temperature: settings.judge.temperature,
    confirm: (plan) => request.confirm?.(describe(plan)) ?? true,
  });
  return { ...result, recordings: model.recordings?.counts };
}

/** A bundle's scorecard, with its files rewritten. One that is read-only or in use says why they were not. */
export async function scorecard(
  given: string,
  request: BundleRequest & { readonly lang?: rubric.Language } = {},
): Promise<{ scorecard: rubric.Scorecard; notWritten?: string }> {
  const folder = rubric.bundleFolder(given);
  let unlock: (() => void) | undefined;
  try {
    unlock = await rubric.lockBundle(folder);
    return { scorecard: rubric.writeScorecard(open(folder, request), request) };
  } catch (error) {
    if (!(error instanceof rubric.BundleError)) throw error;
    return { scorecard: rubric.buildScorecard(open(folder, request)), notWritten: error.message };
  } finally {
    unlock?.();
  }
}

/** Sets two bundles side by side, down to the `limit` answers that differ most. */
export async function compare(
  first: string,
  second: string,
  request: BundleRequest & { readonly limit?: number } = {},
): Promise<rubric.Comparison> {
  return rubric.compareBundles(open(first, request), open(second, request), { limit: request.limit });
}

/** Measures a bundle's verdicts against a file of reference scores. */
export async function calibrateBundle(
  folder: string,
  labels: string,
  request: BundleRequest = {},
): Promise<rubric.BundleCalibration> {
  return rubric.calibrateBundle(open(folder, request), labels);
}
