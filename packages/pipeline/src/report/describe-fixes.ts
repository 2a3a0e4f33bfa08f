import { type Problem, suggestRemedy } from '@touchstone/insights';
import type { Redactor } from '@touchstone/redact';
import type { AppliedFix } from '../fixes/follow-fixes.js';
import { redactFinding } from '../stored-text.js';

/** A suggestion rests on no more than this many of a problem's latest findings, which keeps a large store quick. */
const MOST_READ = 50;

/** The first of the fixes that were made for a problem, whose id may have changed since. */
export function fixFor(problem: Problem, fixes: readonly AppliedFix[]): AppliedFix | undefined {
  const ids = new Set(problem.findings.map(({ id }) => id));
  return fixes.find((fix) => fix.problemId === problem.id || fix.findingIds.some((id) => ids.has(id)));
}

const KINDS = { guard: 'A guard', check: 'A check', rule: 'A rule', none: 'None' };

/** A remedy in one line, led by its kind. */
export function describeRemedy({ kind, summary }: ReturnType<typeof suggestRemedy>): string {
  return `${KINDS[kind]}. ${summary.replace(/(?<![.!?…])$/, '.')}`;
}

/** What would stop a problem. A remedy rewords its findings, so they are redacted first, while rules can still match. */
export function suggestedFix({ findings, projects }: Problem, redactor: Redactor): string {
  const latest = findings.filter(({ project }) => project.id === projects[0]?.id).slice(0, MOST_READ);
  return describeRemedy(
    suggestRemedy({ findings: latest.map((finding) => redactFinding(finding, redactor)), projects }),
  );
}
