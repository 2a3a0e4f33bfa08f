import { expect, it } from 'vitest';
import { followUp } from './follow-up.js';

const appliedAt = '2026-03-01T00:00:00Z';
const [EARLY, LATE] = ['2026-02-01T00:00:00Z', '2026-04-01T00:00:00Z'];

function period(startedAt: string, hits: number, length: number) {
  const sessions = Array.from({ length }, (_, index) => ({ id: `${startedAt}${index}`, projectId: 'a', startedAt }));
  return { sessions, findings: sessions.slice(0, hits).map(({ id }) => ({ session: id, mark: null })) };
}

it.each([
  [3, 5, 0, 0, 'too-early'],
  [10, 10, 0, 2, 'too-early'],
  [3, 10, 0, 10, 'too-early'],
  [1, 1, 0, 100, 'too-early'],
  [5, 10, 5, 10, 'too-early'],
  [0, 0, 5, 10, 'too-early'],
  [0, 50, 0, 50, 'too-early'],
  [6, 10, 0, 10, 'better'],
  [1, 20, 8, 10, 'worse'],
  [25, 50, 25, 50, 'no-change'],
])('calls %i of %i, then %i of %i, %s', (hitsBefore, before, hitsAfter, after, verdict) => {
  const [early, late] = [period(EARLY, hitsBefore, before), period(LATE, hitsAfter, after)];
  const problem = { findings: [...early.findings, ...late.findings] };
  expect(followUp({ problem, appliedAt, sessions: [...early.sessions, ...late.sessions] }).verdict).toBe(verdict);
});

it("counts each judged session of the fix's scope once, by when it began", () => {
  const sessions = [
    { id: 'hit', projectId: 'a', startedAt: '2026-03-01T01:00:00+02:00' },
    { id: 'dismissed', projectId: 'a', startedAt: EARLY },
    { id: 'elsewhere', projectId: 'b', startedAt: LATE },
    { id: 'half-read', projectId: 'a', startedAt: LATE, partial: true },
    { id: 'undated', projectId: 'a', startedAt: null },
  ];
  const hit = { session: 'hit', mark: null };
  const problem = { findings: [hit, hit, { session: 'dismissed', mark: 'dismissed' } as const] };
  expect(followUp({ problem, appliedAt, projectId: 'a', sessions })).toMatchObject({
    before: { sessions: 2, affected: 1, rate: 0.5 },
    after: { sessions: 0, rate: null, interval: null },
  });
  expect(followUp({ problem, appliedAt, sessions }).after.sessions).toBe(1);
});
