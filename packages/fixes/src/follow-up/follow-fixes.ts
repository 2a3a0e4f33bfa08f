import { type StoredFix, UnknownIdError } from '@touchstone/ledger';
import type { ProblemStore } from '@touchstone/problems';
import { Grouping } from '@touchstone/problems';
import type { Redactor } from '@touchstone/redact';
import { type FollowUp, followUp } from './follow-up.js';

/** A fix that is in a project, and what has happened since. Its text is redacted. */
export interface AppliedFix extends Omit<StoredFix, 'receipt' | 'folderId'> {
  readonly followUp: FollowUp;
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
  grouping: Grouping,
): Promise<AppliedFix[]> {
  if (fixes.length === 0) return [];
  const all = grouping.findings;
  const known = new Set(all.map(({ id }) => id));
  const sessions = await store.logs.judgedSessions({ team: true });
  const followed: AppliedFix[] = [];
  // The list is newest first, so of one fix in several clones this keeps the first that was applied.
  const distinct = new Map(fixes.map((fix) => [`${fix.problemId} ${fix.project.id}`, fix]));
  for (const { problemId, project, kind, appliedAt, ...fix } of distinct.values()) {
    const ids = await currentIds(store, fix.findingIds, known);
    const own = all.filter((finding) => finding.project.id === project.id && ids.has(finding.id));
    // A problem that projects share may bear a title from another of them.
    const titled = own.find(({ title }) => title === fix.title) ?? own.at(-1);
    const findings = [...(grouping.problemHolding(ids)?.findings ?? []), ...own];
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

/** Follows up one fix. Without a `grouping`, it makes one. */
export async function describeFix(
  store: ProblemStore,
  redactor: Redactor,
  fix: StoredFix,
  grouping?: Grouping,
): Promise<AppliedFix> {
  const [followed] = await followFixes(store, redactor, [fix], grouping ?? (await Grouping.read(store)));
  return followed as AppliedFix;
}
