import { redactFinding, redactProject } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import type { Problem } from './problem.js';
import type { Spread } from './rates.js';

/** A problem as a list shows it, with only the ids of its findings. */
export interface ProblemSummary extends Omit<Problem, 'findings'>, Partial<Spread> {
  readonly findingIds: readonly string[];
  /** Those whose imported findings are in it, by name, each with how many. */
  readonly teammates?: readonly { readonly person: string; readonly findings: number }[];
}

/** A problem whose findings are redacted when first read, which a long list does for few of them. */
export interface ListedProblem extends Problem, ProblemSummary {}

/** Findings are grouped as they were stored and redacted afterwards, so that a new rule changes no id. */
export function summariseProblem(
  problem: Problem<{ readonly id: string; readonly person?: string }>,
  redactor: Redactor,
  spread?: Spread,
): ProblemSummary {
  const { id, dimension, severity, groupedBy, sessions, firstAt, lastAt, recoveryTurns, score } = problem;
  const imported = new Map<string, number>();
  for (const { person } of problem.findings) if (person) imported.set(person, (imported.get(person) ?? 0) + 1);
  const teammates = Array.from(imported, ([person, findings]) => ({ person: redactor.redact(person), findings }));
  return {
    id,
    title: redactor.redact(problem.title),
    dimension,
    severity,
    groupedBy,
    findingIds: problem.findings.map((finding) => finding.id),
    teammates: teammates.length > 0 ? teammates.sort((a, b) => a.person.localeCompare(b.person)) : undefined,
    sessions,
    projects: problem.projects.map((project) => redactProject(project, redactor)),
    firstAt,
    lastAt,
    recoveryTurns,
    score,
    ...spread,
  };
}

export function redactProblem(problem: Problem, redactor: Redactor, spread?: Spread): ListedProblem {
  let findings: Problem['findings'] | undefined;
  return {
    ...summariseProblem(problem, redactor, spread),
    get findings() {
      findings ??= problem.findings.map((finding) => redactFinding(finding, redactor));
      return findings;
    },
  };
}
