import type { StoredFinding } from '@touchstone/ledger';
import { describeProblem, timeOf } from './describe-problem.js';
import { groupFindings } from './group-findings.js';
import type { Problem } from './problem.js';

/** Which findings count. All of them are grouped first, so a problem has the same id in every scope. */
export interface ProblemScope {
  readonly projectIds?: readonly string[];
  /** An ISO time. */
  readonly since?: string;
}

const ID_DIGITS = 11;

const byId = (a: { id: string }, b: { id: string }): number => Number(a.id > b.id) - Number(a.id < b.id);

/**
 * Groups findings by cause, the most pressing problem first. Dismissed findings are left out. A problem's id is `p`
 * and the start of its oldest finding's id.
 */
export function findProblems(findings: readonly StoredFinding[], { projectIds, since }: ProblemScope = {}): Problem[] {
  const timed = findings
    .filter(({ mark }) => mark !== 'dismissed')
    .map((finding) => ({ finding, id: finding.id, time: timeOf(finding) }))
    .sort((a, b) => a.time - b.time || byId(a, b));
  const counts = (finding: StoredFinding): boolean =>
    (!projectIds || projectIds.includes(finding.project.id)) && (!since || timeOf(finding) >= Date.parse(since));
  const latest = timed.findLast(({ finding }) => counts(finding))?.time ?? 0;
  return groupFindings(timed.map(({ finding }) => finding))
    .flatMap((group) => describeProblem(`p${group[0]?.id.slice(0, ID_DIGITS)}`, group.filter(counts), latest) ?? [])
    .sort((a, b) => b.score - a.score || byId(a, b));
}
