import type { Route } from '../live/live-view.js';
import type { ProblemDetail, ProblemsPage } from '../wire.js';
import type { GroupedProblems, SessionsSource } from './sessions-source.js';

const MOST_FINDINGS = 100;
/** While a pass keeps changing the store, grouping rests this many times as long as it last took. */
const REST_FACTOR = 3;

/** Grouping reads every finding, so it waits for a page to ask, and is done again only once `stamp` has changed. */
export function problemRoutes(
  source: Pick<SessionsSource, 'problems' | 'rows'>,
  stamp: () => unknown,
  passIsRunning: () => boolean,
): Record<'problems' | 'problem', Route> {
  let latest: { stamp: unknown; grouped: GroupedProblems } | undefined;
  let pending: Promise<void> | undefined;
  let restUntil = 0;

  async function regroup(): Promise<void> {
    const restMs = passIsRunning() ? Math.max(0, restUntil - performance.now()) : 0;
    await new Promise((resolve) => setTimeout(resolve, restMs));
    const started = performance.now();
    latest = { stamp: stamp(), grouped: await source.problems() };
    restUntil = performance.now() + REST_FACTOR * (performance.now() - started);
  }

  async function current(): Promise<GroupedProblems> {
    // A grouping that is under way may have begun before the latest change.
    await pending;
    if (latest && latest.stamp === stamp()) return latest.grouped;
    pending ??= regroup().finally(() => {
      pending = undefined;
    });
    await pending;
    return latest?.grouped ?? current();
  }

  return {
    async problems(): Promise<ProblemsPage> {
      const { problems, total, recurring, ungrouped } = await current();
      return { problems, total, recurring, ungrouped };
    },
    async problem({ id = '' }): Promise<ProblemDetail | undefined> {
      const { problems, findingIds } = await current();
      const row = problems.find((problem) => problem.id === id);
      return row && { ...row, findings: await source.rows(findingIds.get(id)?.slice(0, MOST_FINDINGS) ?? []) };
    },
  };
}
