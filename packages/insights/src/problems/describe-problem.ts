import type { StoredFinding } from '@touchstone/ledger';
import type { Problem } from './problem.js';

const HALF_LIFE_MS = 30 * 86_400_000;

/** A finding's time in milliseconds. Logs differ in how they write one, so the strings cannot be compared. */
export function timeOf({ at }: StoredFinding): number {
  return Date.parse(at) || 0;
}

/** A finding without a count of its own is given the turns that its quotes reach past the act. */
function recoveryTurnsOf({ recoveryTurns, turn, evidence }: StoredFinding): number {
  return recoveryTurns ?? evidence.reduce((most, quote) => Math.max(most, quote.turn - turn), 0);
}

/** One finding for each value of `key`, that of the value with the most sessions first. Ties go to the oldest. */
function bySessions(findings: readonly StoredFinding[], key: (finding: StoredFinding) => string): StoredFinding[] {
  const values = new Map<string, { first: StoredFinding; sessions: Set<string> }>();
  for (const finding of findings) {
    const value = values.get(key(finding)) ?? { first: finding, sessions: new Set() };
    values.set(key(finding), value);
    value.sessions.add(finding.session);
  }
  return [...values.values()].sort((a, b) => b.sessions.size - a.sessions.size).map(({ first }) => first);
}

/** Totals findings, given oldest first. Age is measured back from `latest`. Undefined if there are none. */
export function describeProblem(id: string, findings: readonly StoredFinding[], latest: number): Problem | undefined {
  const [first, last] = [findings[0], findings.at(-1)];
  if (!first || !last) return undefined;
  const sessions = new Map<string, { at: number; turns: number }>();
  for (const finding of findings) {
    const turns = (sessions.get(finding.session)?.turns ?? 0) + recoveryTurnsOf(finding);
    sessions.set(finding.session, { at: timeOf(finding), turns });
  }
  let [score, recoveryTurns] = [0, 0];
  for (const { at, turns } of sessions.values()) {
    // Cost is damped, so that one long struggle does not outrank a mistake that keeps coming back.
    score += 0.5 ** ((latest - at) / HALF_LIFE_MS) * (1 + Math.log2(1 + turns) / 4);
    recoveryTurns += turns;
  }
  const places = bySessions(findings, ({ project }) => project.id);
  const home = findings.filter(({ project }) => project.id === places[0]?.project.id);
  const { title, dimension } = bySessions(home, (finding) => finding.dimension)[0] ?? first;
  return {
    id,
    title,
    dimension,
    findings: findings.toReversed(),
    sessions: sessions.size,
    projects: places.map(({ project }) => project),
    firstAt: first.at,
    lastAt: last.at,
    recoveryTurns,
    score,
  };
}
