import { InputError } from '@touchstone/host';
import type { Ledger, Mark, Placement, StoredProblem } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { resolveGroup } from './get-problem.js';
import { Grouping } from './grouping.js';
import { newProblemId } from './problem.js';
import type { Group } from './rank-problems.js';

// The user has the last word: a problem that they correct keeps the findings that it then has, through any regrouping.

const MAX_TITLE = 200;

function storedForm({ books }: Grouping, { id, title = null }: Pick<Group, 'id' | 'title'>): StoredProblem {
  return books.problems.get(id) ?? { id, title, titledBy: 'model', mergedInto: null };
}

function pin(findings: readonly { readonly id: string }[], problemId: string): Map<string, Placement> {
  return new Map(findings.map(({ id }) => [id, { problemId, by: 'user' }]));
}

const byId = (problems: readonly StoredProblem[]): Map<string, StoredProblem> =>
  new Map(problems.map((one) => [one.id, one]));

/** Joins problems into the first, to which the others' ids then lead. Returns its id. */
export async function mergeProblems(ledger: Ledger, ids: readonly string[]): Promise<string> {
  const grouping = await Grouping.read(ledger);
  const groups = new Set<Group>();
  for (const id of ids) groups.add(await resolveGroup(ledger, grouping, id));
  const [first, ...others] = [...groups].map((group) => storedForm(grouping, group));
  if (!first || others.length === 0)
    throw new InputError(`${ids.join(' and ')} are one problem already: name two or more.`);
  const all = [first, ...others];
  const { title, titledBy } = all.find((one) => one.titledBy === 'user') ?? all.find((one) => one.title) ?? first;
  await ledger.problems.update({
    problems: byId([{ ...first, title, titledBy }, ...others.map((other) => ({ ...other, mergedInto: first.id }))]),
    placements: pin(
      [...groups].flatMap(({ findings }) => findings),
      first.id,
    ),
  });
  return first.id;
}

/** Moves a finding into a problem, or with `new` into one of its own. Returns that problem's id. */
export async function moveFinding(ledger: Ledger, findingId: string, to: string): Promise<string> {
  const finding = await ledger.findings.get(findingId);
  const grouping = await Grouping.read(ledger);
  const from = await resolveGroup(ledger, grouping, finding.id);
  const isAlone = from.findings.length === 1;
  const taken = new Set([...grouping.books.problems.keys(), ...grouping.groups.map(({ id }) => id)]);
  const own = isAlone ? from : { id: newProblemId([finding], taken), findings: [] };
  const target = to.trim().toLowerCase() === 'new' ? own : await resolveGroup(ledger, grouping, to);
  const problems = [storedForm(grouping, target)];
  const placements = pin([...target.findings, finding], target.id);
  if (from.id !== target.id) {
    // The id of the problem that it leaves must last, even if that was the id of this finding or is now empty.
    problems.push({ ...storedForm(grouping, from), mergedInto: isAlone ? target.id : null });
    const unplaced = from.findings.filter(({ id }) => id !== finding.id && !grouping.books.placements.has(id));
    for (const [id, placement] of pin(unplaced, from.id)) placements.set(id, placement);
  }
  await ledger.problems.update({ problems: byId(problems), placements });
  return target.id;
}

/** Gives a problem a title that no model changes. Returns its id. */
export async function renameProblem(ledger: Ledger, redactor: Redactor, id: string, given: string): Promise<string> {
  const title = redactor.redact(given.replace(/\s+/g, ' ').trim());
  if (title === '' || title.length > MAX_TITLE) throw new InputError(`Give a title of 1 to ${MAX_TITLE} characters.`);
  const grouping = await Grouping.read(ledger);
  const group = await resolveGroup(ledger, grouping, id);
  const problem = { ...storedForm(grouping, group), title, titledBy: 'user' as const };
  await ledger.problems.update({ problems: byId([problem]), placements: pin(group.findings, group.id) });
  return group.id;
}

/**
 * Marks findings, and all the findings of each id that starts with `p`. Confirming a problem leaves its dismissed
 * findings as they are, unless all are dismissed. Returns the findings' full ids.
 */
export async function markFindings(ledger: Ledger, given: readonly string[], mark: Mark | null): Promise<string[]> {
  const isProblem = (id: string): boolean => /^\s*p/i.test(id);
  const grouping = given.some(isProblem) ? await Grouping.read(ledger) : undefined;
  const ids: string[][] = [];
  for (const id of given) {
    const findings = grouping && isProblem(id) ? (await resolveGroup(ledger, grouping, id)).findings : undefined;
    const listed = findings?.filter((one) => one.mark !== 'dismissed');
    ids.push((listed?.length ? listed : findings)?.map((one) => one.id) ?? [id]);
  }
  return ledger.findings.mark(ids.flat(), mark);
}
