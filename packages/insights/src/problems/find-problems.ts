import type { StoredFinding } from '@touchstone/ledger';
import { Grouper } from './grouper.js';
import { Outliner } from './outline.js';
import type { Problem } from './problem.js';
import { type ProblemScope, rankProblems } from './rank-problems.js';

/** Groups findings by cause, the most pressing problem first. Dismissed findings are left out. */
export function findProblems(findings: readonly StoredFinding[], scope: ProblemScope = {}): Problem[] {
  const outliner = new Outliner();
  const whole = new Map(findings.filter(({ mark }) => mark !== 'dismissed').map((one) => [outliner.of(one), one]));
  return rankProblems(new Grouper([...whole.keys()]).finish(), scope).map((problem) => ({
    ...problem,
    findings: problem.findings.map((outline) => whole.get(outline) as StoredFinding),
  }));
}
