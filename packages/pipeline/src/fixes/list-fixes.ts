import type { FollowUp } from '@touchstone/insights';
import type { Ledger, StoredFix } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { followUpOf } from '../problems/follow-up-of.js';
import type { ProblemStore } from '../problems/problem-store.js';

/** A fix that is in a project, and what has happened since. Its text is redacted. */
export interface AppliedFix extends Omit<StoredFix, 'receipt'> {
  readonly followUp: FollowUp;
}

export async function describeFix(ledger: ProblemStore, redactor: Redactor, stored: StoredFix): Promise<AppliedFix> {
  const { problemId, project, findingIds, kind, title, summary, appliedAt } = stored;
  return {
    problemId,
    title: redactor.redact(title || 'A problem from a forgotten session'),
    findingIds,
    project: { id: project.id, name: redactor.redact(project.name), root: redactor.redact(project.root) },
    kind,
    summary: redactor.redact(summary || `A ${kind}`),
    appliedAt,
    followUp: await followUpOf(ledger, redactor, { findingIds, appliedAt, projectId: project.id }),
  };
}

/** Every applied fix, newest first. */
export async function listFixes(
  ledger: ProblemStore & { readonly fixes: Pick<Ledger['fixes'], 'list'> },
  redactor: Redactor,
): Promise<AppliedFix[]> {
  return Promise.all((await ledger.fixes.list()).map((stored) => describeFix(ledger, redactor, stored)));
}
