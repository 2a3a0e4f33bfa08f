import { findProblems, type Problem } from '@touchstone/insights';
import { type StoredFinding, UnknownIdError } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { type ProblemFilter, scopeOf } from './list-problems.js';
import { problemHolding } from './problem-holding.js';
import type { ProblemStore } from './problem-store.js';
import { type ListedProblem, redactProblem } from './redact-problem.js';

const MIN_PREFIX = 4;

/** Finds a problem by its id, the start of that, an id that it had earlier, or the id of one of its findings. */
export async function getProblem(
  ledger: ProblemStore,
  redactor: Redactor,
  id: string,
  filter: ProblemFilter = {},
): Promise<ListedProblem> {
  const all = await ledger.findings.list({ dismissed: true });
  const whole = await resolveProblem(ledger, all, id);
  if (filter.project === undefined && filter.since === undefined) return redactProblem(whole, redactor);
  const narrowed = findProblems(all, await scopeOf(ledger, redactor, filter)).find((one) => one.id === whole.id);
  if (narrowed) return redactProblem(narrowed, redactor);
  throw new UnknownIdError(
    `Problem ${whole.id} has no finding in that project or period: leave out --project and --since.`,
  );
}

async function resolveProblem(ledger: ProblemStore, all: readonly StoredFinding[], id: string): Promise<Problem> {
  const prefix = id.trim().toLowerCase();
  const problems = findProblems(all);
  const [named, another] = prefix.length < MIN_PREFIX ? [] : problems.filter((one) => one.id.startsWith(prefix));
  if (another) throw new UnknownIdError(`More than one problem starts with "${id}": give more of its id.`);
  if (named) return named;

  const digits = prefix.replace(/^p/, '');
  const finding = await ledger.findings.get(digits).catch((error: unknown) => {
    if (!(error instanceof UnknownIdError)) throw error;
    if (digits.length >= MIN_PREFIX && all.some((one) => one.id.startsWith(digits))) throw error;
    throw new UnknownIdError(`There is no problem "${id}": \`touchstone problems\` lists their ids.`);
  });
  const problem = problemHolding(new Set([finding.id]), all, problems);
  if (problem) return problem;
  throw new UnknownIdError(
    `Every finding of "${id}" was dismissed: \`touchstone confirm ${finding.id}\` brings it back.`,
  );
}
