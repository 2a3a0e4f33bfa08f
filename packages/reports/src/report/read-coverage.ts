import { hashPath, type JudgedSession, type Ledger, type StoredFinding } from '@touchstone/ledger';
import { ByteCount, sessionsIn, type UnreadLog } from '@touchstone/pass';
import type { ReportCoverage } from '@touchstone/views/report';
import type { CountedSession } from './count-weeks.js';

/** What a report is about. Times are milliseconds since 1970, and infinite where the period is open. */
export interface Scope {
  /** Absent for all projects. */
  readonly projectIds?: readonly string[];
  readonly from: number;
  readonly before: number;
}

export const inProjects = ({ projectIds }: Scope, id: string): boolean => projectIds?.includes(id) ?? true;

/** Whether a stretch of time touches the period. One with no date belongs only to a period with no bounds. */
export function inPeriod({ from, before }: Scope, start: number, end = start): boolean {
  if (Number.isNaN(start)) return !Number.isFinite(from) && !Number.isFinite(before);
  return start < before && Math.max(start, end || start) >= from;
}

const timeOf = (at: string | null | undefined): number => Date.parse(at ?? '');

/** The judged sessions in scope, with how many of `findings` each has, and what is still unread. */
export async function readCoverage(
  ledger: Ledger,
  scope: Scope,
  {
    findings,
    changed,
  }: { readonly findings: readonly Pick<StoredFinding, 'session'>[]; readonly changed: readonly UnreadLog[] },
): Promise<{ coverage: ReportCoverage; sessions: CountedSession[]; judged: JudgedSession[] }> {
  const found = new Map<string, number>();
  for (const { session } of findings) found.set(session, (found.get(session) ?? 0) + 1);

  const logs = await ledger.logs.list();
  const lastActive = new Map<string | null, number>();
  for (const { session, lastActiveAt } of logs)
    lastActive.set(session, Math.max(lastActive.get(session) ?? 0, timeOf(lastActiveAt) || 0));
  const judged = (await ledger.logs.judgedSessions({ team: true })).filter(
    ({ id, projectId, startedAt, lastActiveAt }) =>
      found.has(id) ||
      (inProjects(scope, projectId) && inPeriod(scope, timeOf(startedAt), lastActive.get(id) ?? timeOf(lastActiveAt))),
  );
  const judgedIds = new Set(judged.map(({ id }) => id));

  const changedPaths = new Set(changed.map(({ path }) => hashPath(path)));
  const unread = new ByteCount(logs).remainders(
    changed
      .filter(({ project }) => inProjects(scope, project.id))
      .filter(({ startedAt, activeMs }) => inPeriod(scope, timeOf(startedAt) || activeMs, activeMs)),
    // A pass may have stopped part-way through a log that lies outside the folders that were searched.
    logs
      .filter(({ pathHash, projectId }) => !changedPaths.has(pathHash) && inProjects(scope, projectId ?? ''))
      .filter(({ session, lastActiveAt }) => judgedIds.has(session ?? '') || inPeriod(scope, timeOf(lastActiveAt))),
  );
  const notBegun = unread.filter(({ session }) => !judgedIds.has(session));
  const automated = judged.filter((session) => session.automated);

  return {
    judged,
    coverage: {
      judged: judged.length,
      partlyJudged: sessionsIn(unread) - sessionsIn(notBegun),
      unread: sessionsIn(notBegun),
      unreadBytes: unread.reduce((sum, { bytes }) => sum + bytes, 0),
      automated: {
        judged: automated.length,
        unread: sessionsIn(notBegun.filter((log) => log.automated)),
        findings: automated.reduce((sum, { id }) => sum + (found.get(id) ?? 0), 0),
      },
      withoutInstructions: judged.filter(({ instructed }) => !instructed).length,
    },
    sessions: judged.map(({ id, startedAt }) => ({
      startedAt: Math.max(timeOf(startedAt), scope.from),
      findings: found.get(id) ?? 0,
    })),
  };
}
