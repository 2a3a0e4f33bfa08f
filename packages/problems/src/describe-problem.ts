import { SEVERITIES } from '@touchstone/judge';
import type { Problem } from './problem.js';
import type { Outline, Recovery } from './words/outline.js';

/** The turns that one session spent recovering. A turn that two of its recoveries share counts once. */
export function recoveryTurns(recoveries: Recovery[]): number {
  let turns = 0;
  let counted = 0;
  for (const { first, last } of recoveries.length > 1 ? recoveries.toSorted((a, b) => a.first - b.first) : recoveries) {
    turns += Math.max(0, last - Math.max(first - 1, counted));
    counted = Math.max(counted, last);
  }
  return turns;
}

/** What a session weighs, by the worst of its findings. */
const HARM = { high: 3, medium: 1, low: 1 / 3 };
const HALF_LIFE_MS = 30 * 86_400_000;
/** What a session weighs however old it is, against 1 for the newest. */
const LEAST_WEIGHT = 0.25;

/** One finding for each value of `key`, that of the value with the most sessions first. Ties go to the oldest. */
function bySessions(findings: readonly Outline[], key: (finding: Outline) => string): Outline[] {
  const only = key(findings[0] as Outline);
  if (findings.every((finding) => key(finding) === only)) return findings.slice(0, 1);
  const values = new Map<string, { first: Outline; sessions: Set<string> }>();
  for (const finding of findings) {
    const value = values.get(key(finding));
    if (value) value.sessions.add(finding.session);
    else values.set(key(finding), { first: finding, sessions: new Set<string>().add(finding.session) });
  }
  return [...values.values()].sort((a, b) => b.sessions.size - a.sessions.size).map(({ first }) => first);
}

/** Totals findings, given oldest first. Age is measured back from `latest`. Undefined if there are none. */
export function describeProblem(
  {
    id,
    title: own,
    groupedBy,
    findings,
  }: Pick<Problem<Outline>, 'id' | 'groupedBy' | 'findings'> & { readonly title?: string | null },
  latest: number,
): Problem<Outline> | undefined {
  const first = findings[0];
  const last = findings.at(-1);
  if (!first || !last) return undefined;
  const sessions = new Map<string, { lastTime: number; harm: number; recoveries: Recovery[] }>();
  for (const { session, time, recovery, severity } of findings) {
    const own = sessions.get(session);
    if (!own) sessions.set(session, { lastTime: time, harm: HARM[severity], recoveries: recovery ? [recovery] : [] });
    else {
      own.lastTime = time;
      own.harm = Math.max(own.harm, HARM[severity]);
      if (recovery) own.recoveries.push(recovery);
    }
  }
  let score = 0;
  let allTurns = 0;
  for (const { lastTime, harm, recoveries } of sessions.values()) {
    const turns = recoveryTurns(recoveries);
    const recency = 0.5 ** ((latest - lastTime) / HALF_LIFE_MS);
    // Age and cost are both damped, so that one late or long struggle does not outrank a mistake that keeps coming back.
    score += harm * (LEAST_WEIGHT + (1 - LEAST_WEIGHT) * recency) * (1 + Math.log2(1 + turns) / 4);
    allTurns += turns;
  }
  const places = bySessions(findings, ({ project }) => project.id);
  const home = places.length > 1 ? findings.filter(({ project }) => project.id === places[0]?.project.id) : findings;
  const { title, dimension } = bySessions(home, (finding) => finding.dimension)[0] ?? first;
  return {
    id,
    title: own ?? title,
    dimension,
    severity: SEVERITIES.find((level) => findings.some(({ severity }) => severity === level)),
    groupedBy,
    findings: findings.toReversed(),
    sessions: sessions.size,
    projects: places.map(({ project }) => project),
    firstAt: first.at,
    lastAt: last.at,
    recoveryTurns: allTurns,
    score,
  };
}
