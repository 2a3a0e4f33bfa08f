import type { AppliedFix, Proposal } from '@touchstone/fixes';
import { followFixes, readProposal, suggestRemedy, summariseProposal, takenOutTest } from '@touchstone/fixes';
import { type Ledger, redactFinding, type StoredFix, type StoreReader } from '@touchstone/ledger';
import type { Grouping, ProblemStore } from '@touchstone/problems';
import { type Outline, type Problem, readWhole } from '@touchstone/problems';
import type { Redactor } from '@touchstone/redact';

/** A suggestion rests on no more than this many of a problem's latest findings, which keeps a large store quick. */
const MOST_READ = 50;

/** A fix that was applied. If it has been `takenOut` by hand since, its follow-up says nothing of it. */
export type KnownFix = AppliedFix & { readonly takenOut: boolean };

/** Follows up fixes, those that still stand first. A fix stands in a project while any of its clones holds it. */
export async function readFixes(
  store: Ledger | StoreReader,
  redactor: Redactor,
  stored: readonly StoredFix[],
  grouping: Grouping,
): Promise<KnownFix[]> {
  if (stored.length === 0) return [];
  const isTakenOut = await takenOutTest(store, redactor);
  const keyOf = ({ problemId, project }: AppliedFix | StoredFix): string => `${problemId} ${project.id}`;
  const standing = stored.filter((fix) => !isTakenOut(fix));
  const keys = new Set(standing.map(keyOf));
  const gone = stored.filter((fix) => !keys.has(keyOf(fix)));
  const followed = await followFixes(store, redactor, [...standing, ...gone], grouping);
  return followed.map((fix) => ({ ...fix, takenOut: !keys.has(keyOf(fix)) }));
}

/** A problem's fixes, in their order. Its id may have changed since they were made. */
export function fixesOf({ id, findings }: Problem<Outline>, fixes: readonly KnownFix[]): KnownFix[] {
  const held = new Set(fixes.length > 0 ? findings.map((finding) => finding.id) : []);
  return fixes.filter(({ problemId, findingIds }) => problemId === id || findingIds.some((one) => held.has(one)));
}

/** A problem's fix in one project: the first that stands, or else what is suggested for the project that has most of it. */
export async function leadingFix(
  store: ProblemStore,
  problem: Problem<Outline>,
  fixes: readonly KnownFix[],
  redactor: Redactor,
): Promise<{ applied?: KnownFix; summary: string; projectId: string }> {
  const applied = fixes.find(({ takenOut }) => !takenOut);
  if (applied) return { applied, summary: describeRemedy(applied), projectId: applied.project.id };
  return { summary: await suggestedFix(store, problem, redactor), projectId: problem.projects[0]?.id ?? '' };
}

/** The stored proposal for the project that has most of a problem. */
export function proposalOf(
  store: ProblemStore,
  { id, findings, projects }: Problem<Outline>,
): Promise<Proposal | undefined> {
  const projectId = projects[0]?.id ?? '';
  const findingIds = findings.flatMap((one) => (one.project.id === projectId ? one.id : []));
  return readProposal(store, projectId, { id, findingIds });
}

const KINDS = { guard: 'A guard', check: 'A check', rule: 'A rule', none: 'None' };

/** A remedy in one line, led by its kind. */
function describeRemedy({ kind, summary }: ReturnType<typeof suggestRemedy>): string {
  return `${KINDS[kind]}. ${summary.replace(/(?<![.!?…])$/, '.')}`;
}

/** What would stop a problem. A remedy rewords its findings, so they are redacted first, while rules can still match. */
async function suggestedFix(store: ProblemStore, problem: Problem<Outline>, redactor: Redactor): Promise<string> {
  const { findings, projects } = problem;
  const own = findings.filter(({ project }) => project.id === projects[0]?.id);
  const proposal = await proposalOf(store, problem);
  const proposed = proposal && summariseProposal(proposal);
  if (proposed) return redactor.redact(describeRemedy(proposed));
  const latest = own.slice(0, MOST_READ);
  const redacted = (await readWhole(store, latest)).map((finding) => redactFinding(finding, redactor));
  return describeRemedy(suggestRemedy({ findings: redacted, projects }));
}
