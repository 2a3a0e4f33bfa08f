import type { Problem } from '@touchstone/insights';
import type { Redactor } from '@touchstone/redact';
import { redactFinding } from '../stored-text.js';

/** Findings are grouped as they were stored and redacted afterwards, so that a new rule changes no id. */
export function redactProblem(problem: Problem, redactor: Redactor): Problem {
  return {
    ...problem,
    title: redactor.redact(problem.title),
    findings: problem.findings.map((finding) => redactFinding(finding, redactor)),
    projects: problem.projects.map(({ id, name, root }) => ({
      id,
      name: redactor.redact(name),
      root: redactor.redact(root),
    })),
  };
}
