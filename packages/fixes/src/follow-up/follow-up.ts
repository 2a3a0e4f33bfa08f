import type { StoredFinding } from '@touchstone/ledger';
import { differenceInterval, fisherTest, type Share, wilsonInterval } from '@touchstone/statistics';

/** The share of judged sessions in which a problem occurred. */
export interface Rate {
  readonly sessions: number;
  readonly affected: number;
  /** Null with no sessions, as is the interval. */
  readonly rate: number | null;
  /** At 95%. */
  readonly interval: readonly [low: number, high: number] | null;
}

/** Whether an applied fix has helped. */
export interface FollowUp {
  readonly before: Rate;
  readonly after: Rate;
  readonly verdict: 'too-early' | 'better' | 'no-change' | 'worse';
}

/** A session that the judge has read. */
export interface JudgedSession {
  readonly id: string;
  readonly projectId: string;
  /** Null where the log does not say. */
  readonly startedAt: string | null;
  /** The judge has yet to reach its end. */
  readonly partial?: boolean;
}

export interface FollowUpOptions {
  readonly problem: { readonly findings: readonly Pick<StoredFinding, 'session' | 'mark'>[] };
  /** An ISO time, or milliseconds since 1970. */
  readonly appliedAt: string | number | Date;
  /** Left out for a fix that applies to every project. */
  readonly projectId?: string | null;
  readonly sessions: readonly JudgedSession[];
}

/** A problem is noticed after a bad run of sessions, which flatters whatever follows; a few good ones prove nothing. */
const LEAST_SESSIONS_AFTER = 5;
const SIGNIFICANCE = 0.05;

function rateOf([affected, sessions]: Share): Rate {
  if (sessions === 0) return { sessions, affected, rate: null, interval: null };
  return { sessions, affected, rate: affected / sessions, interval: wilsonInterval(affected, sessions) };
}

function verdictOf(before: Share, after: Share): FollowUp['verdict'] {
  if (before[1] === 0 || after[1] < LEAST_SESSIONS_AFTER) return 'too-early';
  const [was, is] = [before[0] / before[1], after[0] / after[1]];
  if (fisherTest(before, after) < SIGNIFICANCE) {
    // One incident has no rate to improve on: it was picked because it happened.
    if (is < was) return before[0] > 1 ? 'better' : 'too-early';
    return 'worse';
  }
  // Finding no difference is not finding that there is none: the data must rule out that the rate has halved.
  const [greatestFall] = differenceInterval(before, after);
  return greatestFall > -was / 2 ? 'no-change' : 'too-early';
}

/** Compares how often a problem occurred in the judged sessions that began before a fix and in those after it. */
export function followUp({ problem, appliedAt, projectId, sessions }: FollowUpOptions): FollowUp {
  const affected = new Set(problem.findings.flatMap(({ session, mark }) => (mark === 'dismissed' ? [] : session)));
  const applied = new Date(appliedAt).getTime();
  const [before, after] = [new Set<string>(), new Set<string>()];
  for (const { id, projectId: own, startedAt, partial } of sessions) {
    const began = Date.parse(startedAt ?? '');
    if (Number.isNaN(began) || (projectId && own !== projectId)) continue;
    // The unread part may hold an incident, so the session cannot be called clean yet.
    if (partial && !affected.has(id)) continue;
    (began < applied ? before : after).add(id);
  }
  for (const id of before) after.delete(id);
  const share = (ids: ReadonlySet<string>): Share => [[...ids].filter((id) => affected.has(id)).length, ids.size];
  const [earlier, later] = [share(before), share(after)];
  return { before: rateOf(earlier), after: rateOf(later), verdict: verdictOf(earlier, later) };
}
