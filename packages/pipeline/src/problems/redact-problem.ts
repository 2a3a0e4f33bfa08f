import type { Problem } from '@touchstone/insights';
import type { Redactor } from '@touchstone/redact';
import { redactFinding } from '../stored-text.js';

/** A problem whose findings are redacted when first read, which a long list does for few of them. */
export interface ListedProblem extends Problem {
  readonly findingIds: readonly string[];
}

/** Findings are grouped as they were stored and redacted afterwards, so that a new rule changes no id. */
export function redactProblem(problem: Problem, redactor: Redactor): ListedProblem {
  let findings: Problem['findings'] | undefined;
  return {
    ...problem,
    title: redactor.redact(problem.title),
    findingIds: problem.findings.map(({ id }) => id),
    get findings() {
      findings ??= problem.findings.map((finding) => redactFinding(finding, redactor));
      return findings;
    },
    projects: problem.projects.map(({ id, name, root }) => ({
      id,
      name: redactor.redact(name),
      root: redactor.redact(root),
    })),
  };
}
