import {
  getProblem,
  type ListedProblem,
  type ProblemFilter,
  type ProblemOverview,
  summariseProblems,
} from '@touchstone/problems';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';

export interface ProblemsResult extends ProblemOverview {
  /** Of all the findings in the store. */
  readonly findings: { readonly new: number; readonly confirmed: number; readonly dismissed: number };
}

/** Lists problems, the most pressing first. */
export async function problems(request: ProblemFilter & { readonly limit?: number } = {}): Promise<ProblemsResult> {
  const { redactor } = setUp();
  return withLedger(async (ledger) => ({
    ...(await summariseProblems(ledger, redactor, request)),
    findings: await ledger.findings.counts(),
  }));
}

/** One problem with its findings, by its id, the start of that, or the id of one of its findings. */
export async function problem(id: string, filter: ProblemFilter = {}): Promise<ListedProblem> {
  const { redactor } = setUp();
  return withLedger((ledger) => getProblem(ledger, redactor, id, filter));
}
