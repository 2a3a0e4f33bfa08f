import { UnknownIdError } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import type { ProblemStore } from './grouping.js';
import { Grouping, readWhole } from './grouping.js';
import { type ProblemFilter, scopeOf } from './list-problems.js';
import type { Problem } from './problem.js';
import type { Group } from './rank-problems.js';
import { Sessions } from './rates.js';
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
  const scope = await scopeOf(ledger, redactor, filter);
  const problem = grouping.problems(scope).find((one) => one.id === whole.id);
  if (!problem)
    throw new UnknownIdError(
      `Problem ${whole.id} has no finding in that project or period: leave out --project and --since.`,
    );
  const spread = (await Sessions.read(ledger, grouping, scope)).spreadOf(problem);
  return redactProblem({ ...problem, findings: await readWhole(ledger, problem.findings) }, redactor, spread);
}

/** Takes the ids that `getProblem` does, and also finds a problem whose findings are all dismissed. */
export async function resolveGroup(ledger: ProblemStore, grouping: Grouping, given: string): Promise<Group> {
  const prefix = given.trim().toLowerCase();
  const { problems } = grouping.books;
  const current = (id: string, hops = problems.size): string => {
    const next = problems.get(id)?.mergedInto;
    return next && hops > 0 ? current(next, hops - 1) : id;
  };
  const ids = prefix.length < MIN_PREFIX ? [] : [...problems.keys(), ...grouping.groups.map(({ id }) => id)];
  const meant = new Set(ids.filter((id) => id.startsWith(prefix)).map((id) => current(id)));
  const [named, another] = grouping.groups.filter(({ id }) => meant.has(id));
  if (another) throw new UnknownIdError(`More than one problem starts with "${given}": give more of its id.`);
  if (named) return named;

  const digits = prefix.replace(/^p/, '');
  const unknown = new UnknownIdError(`There is no problem "${given}": \`touchstone problems\` lists their ids.`);
  const finding = await ledger.findings.get(digits).catch((error: unknown) => {
    const isAmbiguous = digits.length >= MIN_PREFIX && grouping.findings.some((one) => one.id.startsWith(digits));
    throw error instanceof UnknownIdError && !isAmbiguous ? unknown : error;
  });
  return grouping.groupHolding(new Set([finding.id])) ?? Promise.reject(unknown);
}

/** Takes the ids that `getProblem` does. */
export async function resolveProblem(
  ledger: ProblemStore,
  grouping: Grouping,
  given: string,
): Promise<Problem<Outline>> {
  const { id, findings } = await resolveGroup(ledger, grouping, given);
  const problem = grouping.problems().find((one) => one.id === id);
  if (problem) return problem;
  const back = findings.length > 1 ? id : findings[0]?.id;
  throw new UnknownIdError(`Every finding of "${given}" was dismissed: \`touchstone confirm ${back}\` brings it back.`);
}
