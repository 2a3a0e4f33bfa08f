import { findProblems, type ProblemScope } from '@touchstone/insights';
import type { Redactor } from '@touchstone/redact';
import { resolveProjects } from '../forget.js';
import type { ProblemStore } from './problem-store.js';
import { type ListedProblem, redactProblem } from './redact-problem.js';

export interface ProblemFilter {
  /** A name, an id or a path. */
  readonly project?: string;
  readonly since?: Date | string;
}

export async function scopeOf(
  ledger: ProblemStore,
  redactor: Redactor,
  { project, since }: ProblemFilter,
): Promise<ProblemScope> {
  const projects = project === undefined ? undefined : await resolveProjects(ledger, redactor, project);
  return { projectIds: projects?.map(({ id }) => id), since: since && new Date(since).toISOString() };
}

/** The store's problems, ranked and redacted. A filter narrows their findings and totals, and keeps their ids. */
export async function listProblems(
  ledger: ProblemStore,
  redactor: Redactor,
  filter: ProblemFilter = {},
): Promise<ListedProblem[]> {
  const scope = await scopeOf(ledger, redactor, filter);
  return findProblems(await ledger.findings.list(), scope).map((problem) => redactProblem(problem, redactor));
}
