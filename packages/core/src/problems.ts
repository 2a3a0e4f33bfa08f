import type { Ledger } from '@touchstone/ledger';
import * as habits from '@touchstone/problems';
import { ownName } from '@touchstone/team';
import { type SendPlan, type SendRequest, type Sent, send } from './send.js';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';

export interface ProblemsResult extends habits.ProblemOverview {
  /** Of all the findings in the store. */
  readonly findings: { readonly new: number; readonly confirmed: number; readonly dismissed: number };
}

/** Lists problems, those that recur first. `by` adds their rates for each agent, version, model or person. */
export async function problems(
  request: habits.ProblemFilter & { readonly limit?: number; readonly by?: habits.RateKey } = {},
): Promise<ProblemsResult> {
  const { settings, redactor } = setUp();
  return withLedger(async (ledger) => ({
    ...(await habits.summariseProblems(ledger, redactor, {
      ...request,
      ownName: request.by === 'person' ? await ownName(ledger, redactor, settings.person) : undefined,
    })),
    findings: await ledger.findings.counts({ team: true }),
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

export interface RegroupRequest extends SendRequest<RegroupPlan> {
  /** Only this project's findings are sent and grouped afresh. */
  readonly project?: string;
}

/** A later packet would also show the habits that the earlier ones gave. */
export interface RegroupPlan extends SendPlan {
  readonly findings: number;
  /** The names of their projects. */
  readonly projects: readonly string[];
  /** Findings of projects that may not go to this destination. They stay as they are. */
  readonly withheld: number;
}

/** Has a model group the findings afresh, and keeps what the user set. */
export function regroup(request: RegroupRequest = {}): Promise<Sent<RegroupPlan, habits.GroupingResult>> {
  return send(request, { habits: habits.HABITS_PROMPT }, async (tools) => {
    const { ledger, redactor } = tools;
    const { projectIds } = await habits.scopeOf(ledger, redactor, { project: request.project });
    const options: habits.GroupingOptions = {
      ...tools,
      afresh: true,
      select: ({ projectId }) => projectIds?.includes(projectId) ?? true,
    };
    const rehearsal = await habits.planGrouping(options);
    const projects = (await ledger.logs.projects()).filter(({ id }) => rehearsal.projectIds.has(id));
    return {
      plan: {
        findings: rehearsal.findings,
        projects: projects.map(({ name }) => redactor.redact(name)),
        withheld: projectIds ? 0 : rehearsal.withheld,
        importsHeld: rehearsal.importsHeld,
        system: habits.HABITS_PROMPT,
        ...habits.rehearseGrouping(rehearsal),
      },
      work: async ({ options: { run, model, signal } }) =>
        habits.groupFindings(await habits.planGrouping(options), run, model, signal),
    };
  });
}
