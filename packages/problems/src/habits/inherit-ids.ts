import type { Placement, ProblemBooks, StoredProblem } from '@touchstone/ledger';

/**
 * Makes the ids of the problems from `before` last through a fresh grouping. Each passes to the new habit that has most
 * of its findings, or leads to it if that habit has an id already. One whose findings are all alone now stays with the
 * first of them. Those that are `kept` have findings that were not grouped afresh, and stay as they are.
 */
export function inheritIds(before: ProblemBooks, fresh: ProblemBooks, kept: ReadonlySet<string>): ProblemBooks {
  const shares = new Map<string, { findings: string[]; went: Map<string, number> }>();
  for (const [id, { problemId }] of before.placements) {
    const now = fresh.placements.get(id);
    if (!now || !problemId) continue;
    const share = shares.get(problemId) ?? { findings: [], went: new Map<string, number>() };
    shares.set(problemId, share);
    share.findings.push(id);
    if (now.problemId) share.went.set(now.problemId, (share.went.get(now.problemId) ?? 0) + 1);
  }

  const renamed = new Map<string, string>();
  const problems = new Map<string, StoredProblem>();
  const placements = new Map<string, Placement>(fresh.placements);
  const heirs = [...shares].map(([id, { findings, went }]) => {
    const [heir, count = 0] = [...went].sort((a, b) => b[1] - a[1])[0] ?? [];
    return { id, heir, count, first: findings[0] ?? '' };
  });
  for (const { id, heir, first } of heirs.sort((a, b) => b.count - a.count)) {
    const blank = { id, title: null, titledBy: 'model', mergedInto: null } as const;
    if (kept.has(id)) continue;
    if (heir === undefined) {
      problems.set(id, blank);
      placements.set(first, { problemId: id, by: 'model' });
    } else if (before.problems.has(heir) || renamed.has(heir)) {
      problems.set(id, { ...blank, mergedInto: renamed.get(heir) ?? heir });
    } else renamed.set(heir, id);
  }
  for (const problem of fresh.problems.values()) {
    const id = renamed.get(problem.id) ?? problem.id;
    problems.set(id, { ...problem, id });
  }
  for (const [id, { problemId, by }] of placements)
    placements.set(id, { problemId: renamed.get(problemId ?? '') ?? problemId, by });
  return { problems, placements };
}
