import { resolveProjects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import type { ProblemStore } from './grouping.js';
import { Grouping } from './grouping.js';
import { findProblems, type ProblemScope } from './rank-problems.js';
import { type ListedProblem, type ProblemSummary, redactProblem, summariseProblem } from './redact-problem.js';

export interface ProblemFilter {
  /** A name, an id or a path. */
  readonly project?: string;
  readonly since?: Date | string;
}

/** The first of a store's problems, and how many there are. */
export interface ProblemOverview {
  readonly problems: readonly ProblemSummary[];
  readonly total: number;
  /** Those seen in more than one session. */
  readonly recurring: number;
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

/** `listProblems` without the findings' text, which takes far less time and memory on a large store. */
export async function summariseProblems(
  ledger: ProblemStore,
  redactor: Redactor,
  { limit, ...filter }: ProblemFilter & { readonly limit?: number } = {},
): Promise<ProblemOverview> {
  const scope = await scopeOf(ledger, redactor, filter);
  const all = await (await Grouping.read(ledger)).problems(scope);
  return {
    problems: all.slice(0, limit).map((problem) => summariseProblem(problem, redactor)),
    total: all.length,
    recurring: all.filter(({ sessions }) => sessions > 1).length,
  };
}
