import { UnknownIdError } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import type { ProblemStore } from './grouping.js';
import { Grouping, readWhole } from './grouping.js';
import { type ProblemFilter, scopeOf } from './list-problems.js';
import type { Problem } from './problem.js';
import { type ListedProblem, redactProblem } from './redact-problem.js';
import type { Outline } from './words/outline.js';

const MIN_PREFIX = 4;

/** Finds a problem by its id, the start of that, an id that it had earlier, or the id of one of its findings. */
export async function getProblem(
  ledger: ProblemStore,
  redactor: Redactor,
  id: string,
  filter: ProblemFilter = {},
): Promise<ListedProblem> {
  const grouping = await Grouping.read(ledger);
  const whole = await resolveProblem(ledger, grouping, id);
  const problem = (await grouping.problems(await scopeOf(ledger, redactor, filter))).find((one) => one.id === whole.id);
  if (problem) return redactProblem({ ...problem, findings: await readWhole(ledger, problem.findings) }, redactor);
  throw new UnknownIdError(
    `Problem ${whole.id} has no finding in that project or period: leave out --project and --since.`,
  );
}

/** Takes the ids that `getProblem` does. */
export async function resolveProblem(ledger: ProblemStore, grouping: Grouping, id: string): Promise<Problem<Outline>> {
  const prefix = id.trim().toLowerCase();
  const problems = await grouping.problems();
  const [named, another] = prefix.length < MIN_PREFIX ? [] : problems.filter((one) => one.id.startsWith(prefix));
  if (another) throw new UnknownIdError(`More than one problem starts with "${id}": give more of its id.`);
  if (named) return named;

  const digits = prefix.replace(/^p/, '');
  const finding = await ledger.findings.get(digits).catch((error: unknown) => {
    if (!(error instanceof UnknownIdError)) throw error;
    if (digits.length >= MIN_PREFIX && grouping.findings.some((one) => one.id.startsWith(digits))) throw error;
    throw new UnknownIdError(`There is no problem "${id}": \`touchstone problems\` lists their ids.`);
  });
  const problem = await grouping.problemHolding(new Set([finding.id]));
  if (problem) return problem;
  throw new UnknownIdError(
    `Every finding of "${id}" was dismissed: \`touchstone confirm ${finding.id}\` brings it back.`,
  );
}
