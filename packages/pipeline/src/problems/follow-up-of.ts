import { type FollowUp, type FollowUpOptions, followUp } from '@touchstone/insights';
import { UnknownIdError } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { problemHolding } from './problem-holding.js';
import type { ProblemStore } from './problem-store.js';

export interface FollowedFix extends Pick<FollowUpOptions, 'appliedAt' | 'projectId'> {
  /** The findings that the fix was made for. Some may since have been relabelled, dismissed or forgotten. */
  readonly findingIds: readonly string[];
}

/** Finds a fix's problem again, as it stands today, and compares its rate before and after the fix. */
export async function followUpOf(
  ledger: ProblemStore,
  _redactor: Redactor,
  { findingIds, appliedAt, projectId }: FollowedFix,
): Promise<FollowUp> {
  const all = await ledger.findings.list({ dismissed: true });
  const current = new Set(all.map(({ id }) => id));
  const ids = new Set<string>();
  for (const id of findingIds) {
    try {
      ids.add(current.has(id) ? id : (await ledger.findings.get(id)).id);
    } catch (error) {
      if (!(error instanceof UnknownIdError)) throw error;
    }
  }
  const findings = [...(problemHolding(ids, all)?.findings ?? []), ...all.filter(({ id }) => ids.has(id))];
  return followUp({ problem: { findings }, appliedAt, projectId, sessions: await ledger.logs.judgedSessions() });
}
