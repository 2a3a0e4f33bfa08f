import { expect, test, vi } from 'vitest';
import { problemRoutes } from './problem-routes.js';

test('groups only when asked, once for each state of the store, and again after a failure', async () => {
  let stamp = 1;
  const problems = vi.fn(async () => ({ problems: [], total: stamp, recurring: 0, findingIds: new Map() }));
  const routes = problemRoutes({ problems, rows: async () => [] }, () => stamp);
  expect(problems).not.toHaveBeenCalled();

  await Promise.all([routes.problems(), routes.problems(), routes.problem({ id: 'p1' })]);
  await routes.problems();
  expect(problems).toHaveBeenCalledTimes(1);

  stamp = 2;
  problems.mockRejectedValueOnce(new Error('The store is locked.'));
  await expect(routes.problems()).rejects.toThrow('locked');
  expect(await routes.problems()).toEqual({ problems: [], total: 2, recurring: 0 });
});
