import { readBindings } from '@touchstone/hook';
import type { Ledger, SpendTotals } from '@touchstone/ledger';
import { requirePrice } from '@touchstone/pass';
import * as habits from '@touchstone/problems';
import { chooseModel, type ModelChoice } from './judge/choose-model.js';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';

export interface ProblemsResult extends habits.ProblemOverview {
  /** Of all the findings in the store. */
  readonly findings: { readonly new: number; readonly confirmed: number; readonly dismissed: number };
}

/** Lists problems, those that recur first. `by` adds their rates for each agent, version or model. */
export async function problems(
  request: habits.ProblemFilter & { readonly limit?: number; readonly by?: habits.RateKey } = {},
): Promise<ProblemsResult> {
  const { redactor } = setUp();
  return withLedger(async (ledger) => ({
    ...(await habits.summariseProblems(ledger, redactor, request)),
    findings: await ledger.findings.counts(),
  }));
}

/** One problem with its findings, by its id, the start of that, or the id of one of its findings. */
export async function problem(id: string, filter: habits.ProblemFilter = {}): Promise<habits.ListedProblem> {
  const { redactor } = setUp();
  return withLedger((ledger) => habits.getProblem(ledger, redactor, id, filter));
}

async function corrected(correct: (ledger: Ledger) => Promise<string>): Promise<habits.ListedProblem | { id: string }> {
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const id = await correct(ledger);
    const isListed = (await habits.Grouping.read(ledger)).problems().some((one) => one.id === id);
    return isListed ? habits.getProblem(ledger, redactor, id) : { id };
  });
}

/** A problem after a correction. Only its id is given if all its findings are dismissed. */
export type CorrectedProblem = Awaited<ReturnType<typeof corrected>>;

/** Joins problems into the first. The others' ids then lead to it. */
export function mergeProblems(ids: readonly string[]): Promise<CorrectedProblem> {
  return corrected((ledger) => habits.mergeProblems(ledger, ids));
}

/** Moves a finding into a problem, or with `new` into one of its own. */
export function moveFinding(finding: string, to: string): Promise<CorrectedProblem> {
  return corrected((ledger) => habits.moveFinding(ledger, finding, to));
}

export function renameProblem(id: string, title: string): Promise<CorrectedProblem> {
  return corrected((ledger) => habits.renameProblem(ledger, setUp().redactor, id, title));
}

export interface RegroupRequest extends ModelChoice {
  readonly judgeConfig?: string;
  /** Only this project's findings are sent and grouped afresh. */
  readonly project?: string;
  /** In dollars. */
  readonly budget?: number;
  /** Also sends projects that a hook binds to another destination. */
  readonly ignoreBinding?: boolean;
  /** Sends and stores nothing. */
  readonly dryRun?: boolean;
  readonly signal?: AbortSignal;
  readonly onPlan?: (plan: RegroupPlan) => void;
  /** Asked before anything is sent. Without it, the call is the consent. */
  readonly confirm?: (plan: RegroupPlan) => boolean | Promise<boolean>;
}

export interface RegroupPlan {
  readonly model: string;
  readonly destination: string;
  readonly offline: boolean;
  readonly findings: number;
  /** The names of their projects. */
  readonly projects: readonly string[];
  /** Findings of projects that may not go to this destination. They stay as they are. */
  readonly withheld: number;
  readonly tokens: number;
  readonly costUsd: number | null;
  readonly system: string;
  /** A later packet would also show the habits that the earlier ones gave. */
  readonly packets: readonly string[];
}

/** Has a model group the findings afresh, and keeps what the user set. There is no result if nothing was sent. */
export async function regroup(
  request: RegroupRequest = {},
): Promise<{ plan: RegroupPlan; result?: habits.GroupingResult & { spend: SpendTotals } }> {
  const context = setUp({ judgeConfigFile: request.judgeConfig, flags: { model: request.judgeModel } });
  const { settings, redactor } = context;
  const { described, offline, create } = chooseModel(context, request, { habits: habits.HABITS_PROMPT });
  const { name, destination } = described;
  requirePrice(described, request.budget);
  const bindings = offline || request.ignoreBinding ? [] : readBindings();
  return withLedger(async (ledger) => {
    const { projectIds } = await habits.scopeOf(ledger, redactor, { project: request.project });
    const options: habits.GroupingOptions = {
      ...{ ...settings, ledger, redactor, model: described, bindings, destination, afresh: true },
      select: ({ projectId }) => projectIds?.includes(projectId) ?? true,
    };
    const rehearsal = await habits.planGrouping(options);
    const { findings, withheld } = rehearsal;
    const plan = {
      model: name,
      destination,
      offline,
      findings,
      projects: (await ledger.logs.projects()).flatMap(({ id, name }) =>
        rehearsal.projectIds.has(id) ? redactor.redact(name) : [],
      ),
      withheld: projectIds ? 0 : withheld,
      system: habits.HABITS_PROMPT,
      ...habits.rehearseGrouping(rehearsal),
    };
    request.onPlan?.(plan);
    const model = request.dryRun || findings === 0 ? undefined : create();
    if (!model || (!offline && (await request.confirm?.(plan)) === false)) return { plan };

    const budget = { dailyTokens: settings.dailyTokens, usd: request.budget };
    const result = await ledger.withRun(
      { trigger: 'manual', model: name, budget, leaseMs: settings.leaseSeconds * 1000 },
      async (run) => ({
        ...(await habits.groupFindings(await habits.planGrouping(options), run, model, request.signal)),
        spend: await ledger.spending.totals({ runId: run.id }),
      }),
    );
    return { plan, result };
  });
}
