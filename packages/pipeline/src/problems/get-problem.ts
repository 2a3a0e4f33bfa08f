import { findProblems, type Problem } from '@touchstone/insights';
import { UnknownIdError } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { problemHolding } from './problem-holding.js';
import type { ProblemStore } from './problem-store.js';
import { redactProblem } from './redact-problem.js';

const MIN_PREFIX = 4;

/** Finds a problem by its id, the start of that, an id that it had earlier, or the id of one of its findings. */
export async function getProblem(ledger: ProblemStore, redactor: Redactor, id: string): Promise<Problem> {
  const prefix = id.trim().toLowerCase();
  const all = await ledger.findings.list({ dismissed: true });
  const problems = findProblems(all);
  const [named, another] = prefix.length < MIN_PREFIX ? [] : problems.filter((one) => one.id.startsWith(prefix));
  if (another) throw new UnknownIdError(`More than one problem starts with "${id}": give more of its id.`);
  if (named) return redactProblem(named, redactor);

  const digits = prefix.replace(/^p/, '');
  const finding = await ledger.findings.get(digits).catch((error: unknown) => {
    if (!(error instanceof UnknownIdError)) throw error;
    if (digits.length >= MIN_PREFIX && all.some((one) => one.id.startsWith(digits))) throw error;
    throw new UnknownIdError(`There is no problem "${id}": \`touchstone problems\` lists their ids.`);
  });
  const problem = problemHolding(new Set([finding.id]), all, problems);
  if (problem) return redactProblem(problem, redactor);
  throw new UnknownIdError(
    `Every finding of "${id}" was dismissed: \`touchstone confirm ${finding.id}\` brings it back.`,
  );
}
