import { expect, onTestFinished, test, vi } from 'vitest';
import { problemRoutes } from './problem-routes.js';

test('groups only when asked, once for each state of the store, and again after a failure', async () => {
  let stamp = 1;
  const problems = vi.fn(async () => ({ problems: [], total: stamp, recurring: 0, findingIds: new Map() }));
  const routes = problemRoutes(
    { problems, rows: async () => [] },
    () => stamp,
    () => false,
  );
  expect(problems).not.toHaveBeenCalled();

  await Promise.all([routes.problems(), routes.problems(), routes.problem({ id: 'p1' })]);
  await routes.problems();
  expect(problems).toHaveBeenCalledTimes(1);

  stamp = 2;
  problems.mockRejectedValueOnce(new Error('The store is locked.'));
  await expect(routes.problems()).rejects.toThrow('locked');
  expect(await routes.problems()).toEqual({ problems: [], total: 2, recurring: 0 });
});

test.each([
  [true, 1],
  [false, 2],
])('rests between groupings only while a pass runs: %s', async (running, groupings) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let stamp = 1;
  const grouped = { problems: [], total: 0, recurring: 0, findingIds: new Map() };
  const problems = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 1000, grouped)));
  const routes = problemRoutes(
    { problems, rows: async () => [] },
    () => stamp,
    () => running,
  );
  await Promise.all([routes.problems(), vi.runAllTimersAsync()]);

  stamp = 2;
  const again = routes.problems();
  await vi.advanceTimersByTimeAsync(2000);
  expect(problems).toHaveBeenCalledTimes(groupings);
  await Promise.all([again, vi.runAllTimersAsync()]);
  expect(problems).toHaveBeenCalledTimes(2);
});
