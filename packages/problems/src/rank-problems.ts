import type { StoredFinding } from '@touchstone/ledger';
import { describeProblem } from './describe-problem.js';
import type { Problem } from './problem.js';
import { byId, Grouper } from './words/grouper.js';
import { type Outline, Outliner } from './words/outline.js';

/** Which findings count. All of them are grouped first, so a problem has the same id in every scope. */
export interface ProblemScope {
  readonly projectIds?: readonly string[];
  /** An ISO time. */
  readonly since?: string;
}

const ID_DIGITS = 11;

/** Makes problems of a `Grouper`'s groups, the most pressing first. An id is `p` and the start of the oldest finding's. */
export function rankProblems(
  groups: readonly (readonly Outline[])[],
  { projectIds, since }: ProblemScope = {},
): Problem<Outline>[] {
  const from = since ? Date.parse(since) : Number.NEGATIVE_INFINITY;
  const counts = ({ project, time }: Outline): boolean =>
    (!projectIds || projectIds.includes(project.id)) && time >= from;
  const counted = projectIds || since ? groups.map((group) => group.filter(counts)) : groups;
  const latest = counted.reduce((most, group) => Math.max(most, group.at(-1)?.time ?? most), Number.NEGATIVE_INFINITY);
  return counted
    .map((findings, index) => describeProblem(`p${groups[index]?.[0]?.id.slice(0, ID_DIGITS)}`, findings, latest))
    .filter((problem) => problem !== undefined)
    .sort((a, b) => b.score - a.score || byId(a, b));
}

/** Groups findings by cause, the most pressing problem first. Dismissed findings are left out. */
export function findProblems(findings: readonly StoredFinding[], scope: ProblemScope = {}): Problem[] {
  const outliner = new Outliner();
  const whole = new Map(findings.filter(({ mark }) => mark !== 'dismissed').map((one) => [outliner.of(one), one]));
  return rankProblems(new Grouper([...whole.keys()]).finish(), scope).map((problem) => ({
    ...problem,
    findings: problem.findings.map((outline) => whole.get(outline) as StoredFinding),
  }));
}
