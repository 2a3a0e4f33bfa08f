import { findProblems, type Problem } from '@touchstone/insights';
import type { StoredFinding } from '@touchstone/ledger';

function holdingMost(problems: readonly Problem[], ids: ReadonlySet<string>): Problem | undefined {
  let best: { problem?: Problem; held: number } = { held: 0 };
  for (const problem of problems) {
    const held = problem.findings.filter(({ id }) => ids.has(id)).length;
    if (held > best.held) best = { problem, held };
  }
  return best.problem;
}

/**
 * The problem that has most of these findings. If all were dismissed, it is the one that has the findings that they
 * would be grouped with. `all` includes the dismissed.
 */
export function problemHolding(
  ids: ReadonlySet<string>,
  all: readonly StoredFinding[],
  problems: readonly Problem[] = findProblems(all),
): Problem | undefined {
  const direct = holdingMost(problems, ids);
  if (direct) return direct;
  const restored = findProblems(all.map((finding) => (ids.has(finding.id) ? { ...finding, mark: null } : finding)));
  return holdingMost(problems, new Set(holdingMost(restored, ids)?.findings.map(({ id }) => id)));
}
