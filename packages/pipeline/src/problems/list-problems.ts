import { findProblems, type Problem } from '@touchstone/insights';
import type { Redactor } from '@touchstone/redact';
import { resolveProjects } from '../forget.js';
import type { ProblemStore } from './problem-store.js';
import { redactProblem } from './redact-problem.js';

export interface ProblemFilter {
  /** A name, an id or a path. */
  readonly project?: string;
  readonly since?: Date | string;
}

/** The store's problems, ranked and redacted. A filter narrows their findings and totals, and keeps their ids. */
export async function listProblems(
  ledger: ProblemStore,
  redactor: Redactor,
  { project, since }: ProblemFilter = {},
): Promise<Problem[]> {
  const projects = project === undefined ? undefined : await resolveProjects(ledger, redactor, project);
  const scope = { projectIds: projects?.map(({ id }) => id), since: since && new Date(since).toISOString() };
  return findProblems(await ledger.findings.list(), scope).map((problem) => redactProblem(problem, redactor));
}
