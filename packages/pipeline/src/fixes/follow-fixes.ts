import { type FollowUp, findProblems, followUp, type Problem } from '@touchstone/insights';
import { type StoredFinding, type StoredFix, UnknownIdError } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { problemHolding } from '../problems/problem-holding.js';
import type { ProblemStore } from '../problems/problem-store.js';

/** A fix that is in a project, and what has happened since. Its text is redacted. */
export interface AppliedFix extends Omit<StoredFix, 'receipt'> {
  readonly followUp: FollowUp;
}

interface Grouped {
  /** Every finding, dismissed ones too. */
  readonly all: readonly StoredFinding[];
  /** The problems of `all`, if they are at hand. */
  readonly problems?: readonly Problem[];
}

/** A relabelled finding has a new id, and a forgotten one has none. */
async function currentIds(
  store: ProblemStore,
  ids: readonly string[],
  known: ReadonlySet<string>,
): Promise<Set<string>> {
  const current = new Set<string>();
  for (const id of ids) {
    try {
      current.add(known.has(id) ? id : (await store.findings.get(id)).id);
    } catch (error) {
      if (!(error instanceof UnknownIdError)) throw error;
    }
  }
  return current;
}

/** Redacts fixes and follows them up, all from one grouping, which is the slow part on a large store. */
export async function followFixes(
  store: ProblemStore,
  redactor: Redactor,
  fixes: readonly StoredFix[],
  { all, problems }: Grouped,
): Promise<AppliedFix[]> {
  if (fixes.length === 0) return [];
  const grouped = problems ?? findProblems(all);
  const known = new Set(all.map(({ id }) => id));
  const sessions = await store.logs.judgedSessions();
  const followed: AppliedFix[] = [];
  for (const { problemId, project, kind, appliedAt, ...fix } of fixes) {
    const ids = await currentIds(store, fix.findingIds, known);
    const own = all.filter((finding) => ids.has(finding.id) && finding.project.id === project.id);
    // A problem that projects share may bear a title from another of them.
    const titled = own.find(({ title }) => title === fix.title) ?? own.at(-1);
    const findings = [...(problemHolding(ids, all, grouped)?.findings ?? []), ...own];
    followed.push({
      ...{ problemId, kind, appliedAt },
      findingIds: [...ids],
      project: { id: project.id, name: redactor.redact(project.name), root: redactor.redact(project.root) },
      title: redactor.redact(titled?.title ?? 'A problem whose findings are gone'),
      summary: redactor.redact(fix.summary || 'Its words were forgotten with their session'),
      followUp: followUp({ problem: { findings }, appliedAt, projectId: project.id, sessions }),
    });
  }
  return followed;
}

/** Follows up one fix. */
export async function describeFix(store: ProblemStore, redactor: Redactor, fix: StoredFix): Promise<AppliedFix> {
  const [followed] = await followFixes(store, redactor, [fix], { all: await store.findings.list({ dismissed: true }) });
  return followed as AppliedFix;
}
