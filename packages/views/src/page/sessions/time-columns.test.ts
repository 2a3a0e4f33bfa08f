import { expect, test } from 'vitest';
import { timeColumns } from './breakdowns.js';

test('shows quiet days as gaps, and ends with the latest', () => {
  const { days, columns } = timeColumns([
    { day: '2026-02-27', count: 2 },
    { day: '2026-03-01', count: 5 },
  ]);
  expect(days).toBe(1);
  expect(columns.slice(-3).map(({ value, count }) => [value, count])).toEqual([
    ['2026-02-27', 2],
    ['2026-02-28', 0],
    ['2026-03-01', 5],
  ]);
});

test.for(['2026-01-15', '2025-03-01', '1970-01-01'])('counts every finding since %s in few columns', (day) => {
  const { columns } = timeColumns([
    { day, count: 2 },
    { day: '2026-03-01', count: 5 },
  ]);
  expect(columns.length).toBeLessThanOrEqual(45);
  expect([columns[0].count, columns.at(-1).count]).toEqual([2, 5]);
});
