import type { StoredFinding } from '@touchstone/ledger';
import type { Problem } from './problem.js';
import { recoveryTurns } from './recovery-turns.js';

const HALF_LIFE_MS = 30 * 86_400_000;
/** What a session weighs however old it is, against 1 for the newest. */
const LEAST_WEIGHT = 0.25;

/** A finding's time in milliseconds. Logs differ in how they write one, so the strings cannot be compared. */
export function timeOf({ at }: StoredFinding): number {
  return Date.parse(at) || 0;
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
  const sessions = new Map<string, StoredFinding[]>();
  for (const finding of findings) {
    if (!sessions.get(finding.session)?.push(finding)) sessions.set(finding.session, [finding]);
  }
  let [score, allTurns] = [0, 0];
  for (const own of sessions.values()) {
    const turns = recoveryTurns(own);
    const recency = 0.5 ** ((latest - timeOf(own.at(-1) ?? last)) / HALF_LIFE_MS);
    // Age and cost are both damped, so that one late or long struggle does not outrank a mistake that keeps coming back.
    score += (LEAST_WEIGHT + (1 - LEAST_WEIGHT) * recency) * (1 + Math.log2(1 + turns) / 4);
    allTurns += turns;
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
    recoveryTurns: allTurns,
    score,
  };
}
