import { expect, test } from 'vitest';
import { countWeeks } from './count-weeks.js';

const session = (localTime: string, findings: number) => ({ startedAt: Date.parse(localTime), findings });

test('weeks turn at local midnight on Monday, and what is old or undated is counted apart', () => {
  const sessions = [
    session('2026-03-29T23:59', 3),
    session('2026-03-23T00:00', 0),
    session('2026-03-30T00:00', 0),
    session('1970-01-10T00:00', 9),
    session('', 9),
  ];
  expect(countWeeks(sessions)).toEqual({
    weeks: [
      { monday: '2026-03-23', sessions: 2, findings: 3, rate: 1.5 },
      { monday: '2026-03-30', sessions: 1, findings: 0, rate: 0 },
    ],
    sessionsNotCharted: 2,
  });
});
