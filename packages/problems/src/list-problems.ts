import { resolveProjects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import type { ProblemStore } from './grouping.js';
import { Grouping } from './grouping.js';
import type { Problem } from './problem.js';
import type { ProblemScope } from './rank-problems.js';
import { type GroupRates, type RateKey, Sessions } from './rates.js';
import { type ListedProblem, type ProblemSummary, redactProblem, summariseProblem } from './redact-problem.js';
import type { Outline } from './words/outline.js';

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
  /** Those seen in one session only: how many are of high severity, and the most harmful. */
  readonly oneOffs?: { readonly high: number; readonly worst?: ProblemSummary };
  /** Findings that no model has grouped yet. Shared words stand in for it. */
  readonly ungrouped?: number;
  /** Imported findings that no model has grouped with the rest. Their titles and words join them. */
  readonly ungroupedImported?: number;
  /** Only where they were asked for. */
  readonly rates?: readonly GroupRates[];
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
  const grouping = await Grouping.read(ledger);
  const sessions = await Sessions.read(ledger, grouping, scope);
  const whole = new Map((await ledger.findings.list({ team: true })).map((finding) => [finding.id, finding]));
  return grouping.problems(scope).map((problem) => {
    const findings = problem.findings.flatMap(({ id }) => whole.get(id) ?? []);
    return redactProblem({ ...problem, findings }, redactor, sessions.spreadOf(problem));
  });
}

/** `listProblems` without the findings' text, which takes far less time and memory on a large store. */
export async function summariseProblems(
  ledger: ProblemStore,
  redactor: Redactor,
  {
    limit,
    by,
    ownName,
    ...filter
  }: ProblemFilter & { readonly limit?: number; readonly by?: RateKey; readonly ownName?: string } = {},
): Promise<ProblemOverview> {
  const scope = await scopeOf(ledger, redactor, filter);
  const grouping = await Grouping.read(ledger);
  const sessions = await Sessions.read(ledger, grouping, scope);
  const all = grouping.problems(scope);
  const summarise = (problem: Problem<Outline>): ProblemSummary =>
    summariseProblem(problem, redactor, sessions.spreadOf(problem));
  const oneOffs = all.filter((problem) => problem.sessions === 1);
  const high = oneOffs.filter(({ severity }) => severity === 'high');
  return {
    problems: all.slice(0, limit).map(summarise),
    total: all.length,
    recurring: all.length - oneOffs.length,
    oneOffs: { high: high.length, worst: high[0] && summarise(high[0]) },
    ungrouped: grouping.waiting,
    ungroupedImported: grouping.waitingImported,
    rates: by && sessions.ratesBy(by, all, redactor, ownName),
  };
}
