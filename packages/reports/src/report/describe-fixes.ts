import type { AppliedFix } from '@touchstone/fixes';
import { readProposal, suggestRemedy, summariseProposal } from '@touchstone/fixes';
import { redactFinding } from '@touchstone/ledger';
import type { ProblemStore } from '@touchstone/problems';
import { type Outline, type Problem, readWhole } from '@touchstone/problems';
import type { Redactor } from '@touchstone/redact';

/** A suggestion rests on no more than this many of a problem's latest findings, which keeps a large store quick. */
const MOST_READ = 50;

/** Makes a look-up of the first fix that was made for a problem, whose id may have changed since. */
export function fixFinder(fixes: readonly AppliedFix[]): (problem: Problem<Outline>) => AppliedFix | undefined {
  const places = new Map<string, number>();
  for (const [place, { problemId, findingIds }] of fixes.entries()) {
    for (const id of [problemId, ...findingIds]) if (!places.has(id)) places.set(id, place);
  }
  const placeOf = ({ id }: { readonly id: string }): number => places.get(id) ?? fixes.length;
  return (problem) => fixes[problem.findings.reduce((first, one) => Math.min(first, placeOf(one)), placeOf(problem))];
}

const KINDS = { guard: 'A guard', check: 'A check', rule: 'A rule', none: 'None' };

/** A remedy in one line, led by its kind. */
export function describeRemedy({ kind, summary }: ReturnType<typeof suggestRemedy>): string {
  return `${KINDS[kind]}. ${summary.replace(/(?<![.!?…])$/, '.')}`;
}

/** What would stop a problem. A remedy rewords its findings, so they are redacted first, while rules can still match. */
export async function suggestedFix(
  store: ProblemStore,
  { id, findings, projects }: Problem<Outline>,
  redactor: Redactor,
): Promise<string> {
  const own = findings.filter(({ project }) => project.id === projects[0]?.id);
  const proposal = await readProposal(store, projects[0]?.id ?? '', { id, findingIds: own.map((one) => one.id) });
  const proposed = proposal && summariseProposal(proposal);
  if (proposed) return redactor.redact(describeRemedy(proposed));
  const latest = own.slice(0, MOST_READ);
  const redacted = (await readWhole(store, latest)).map((finding) => redactFinding(finding, redactor));
  return describeRemedy(suggestRemedy({ findings: redacted, projects }));
}
