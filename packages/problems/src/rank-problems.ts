import type { StoredFinding } from '@touchstone/ledger';
import { describeProblem } from './describe-problem.js';
import { newProblemId, type Problem } from './problem.js';
import { byId, Grouper } from './words/grouper.js';
import { type Outline, Outliner, type Profiled } from './words/outline.js';

/** Which findings count. All of them are grouped first, so a problem has the same id in every scope. */
export interface ProblemScope {
  readonly projectIds?: readonly string[];
  /** An ISO time. */
  readonly since?: string;
}

/** A problem's findings, oldest first and dismissed ones too, with what the store says of it. */
export interface Group extends Pick<Problem, 'id' | 'groupedBy'> {
  readonly title?: string | null;
  readonly findings: readonly Outline[];
}

/** Makes problems of groups: those that recur first, and among either kind the most harmful. */
export function rankGroups(groups: readonly Group[], { projectIds, since }: ProblemScope = {}): Problem<Outline>[] {
  const from = since ? Date.parse(since) : Number.NEGATIVE_INFINITY;
  const counts = ({ project, time, mark }: Outline): boolean =>
    mark !== 'dismissed' && (!projectIds || projectIds.includes(project.id)) && time >= from;
  const counted = groups.map((group) => ({ ...group, findings: group.findings.filter(counts) }));
  const latest = counted.reduce(
    (most, { findings }) => Math.max(most, findings.at(-1)?.time ?? most),
    Number.NEGATIVE_INFINITY,
  );
  return counted
    .flatMap((group) => describeProblem(group, latest) ?? [])
    .sort((a, b) => Number(b.sessions > 1) - Number(a.sessions > 1) || b.score - a.score || byId(a, b));
}

/** Makes problems of a `Grouper`'s groups, the most pressing first. */
export function rankProblems(groups: readonly (readonly Outline[])[], scope: ProblemScope = {}): Problem<Outline>[] {
  const named = groups
    .filter(({ length }) => length > 0)
    .map((findings) => ({ id: newProblemId(findings), groupedBy: 'words' as const, findings }));
  return rankGroups(named, scope);
}

/** Groups findings by shared words, with no store and no model, the most pressing problem first. Dismissed findings are left out. */
export function findProblems(findings: readonly StoredFinding[], scope: ProblemScope = {}): Problem[] {
  const outliner = new Outliner();
  const whole = new Map(findings.filter(({ mark }) => mark !== 'dismissed').map((one) => [outliner.of(one), one]));
  return rankProblems(new Grouper([...whole.keys()]).finish(), scope).map((problem) => ({
    ...problem,
    findings: problem.findings.map((outline) => whole.get(outline as Profiled) as StoredFinding),
  }));
}
