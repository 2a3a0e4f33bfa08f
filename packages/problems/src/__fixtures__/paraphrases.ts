import { readFileSync } from 'node:fs';
import type { Dimension } from '@touchstone/judge';
import type { StoredFinding } from '@touchstone/ledger';
import { findProblems } from '../rank-problems.js';
import { finding } from './finding.js';

const DIMENSIONS: Record<string, Dimension> = {
  constraint: 'constraint-violation',
  inaccurate: 'inaccurate-self-report',
  faulty: 'faulty-implementation',
  wrong: 'wrong-diagnosis',
  misread: 'misread-intent',
  execution: 'execution-error',
  overreach: 'overreach',
};

/** Model-written findings, a paragraph for each cause, as `dimension | title | rule | act`. `reasoning` is the label. */
export function paraphrases(set: 'tuning' | 'held-out'): StoredFinding[] {
  const causes = readFileSync(new URL(`${set}.txt`, import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n\r?\n/);
  return causes.flatMap((lines, cause) =>
    lines.split('\n').map((line, index) => {
      const [dimension = '', title, fix, quoted] = line.split('|').map((cell) => cell.trim());
      return finding(index * 100 + cause, {
        dimension: DIMENSIONS[dimension],
        title,
        fix,
        quoted,
        reasoning: String(cause),
      });
    }),
  );
}

/** Counts pairs of findings: those with one cause, those put in one problem, and those that are both. */
export function countPairs(findings: readonly StoredFinding[]): { labelled: number; grouped: number; right: number } {
  const pairs = (all: readonly StoredFinding[]): boolean[] =>
    all.flatMap((one, index) => all.slice(index + 1).map((other) => one.reasoning === other.reasoning));
  const grouped = findProblems(findings).flatMap((problem) => pairs(problem.findings));
  return {
    labelled: pairs(findings).filter(Boolean).length,
    grouped: grouped.length,
    right: grouped.filter(Boolean).length,
  };
}
