import { QueryError, type Route } from '../live/live-view.js';
import { searchWords } from '../live/page-of.js';
import { type ProblemDetail, type ProblemsPage, ROW_WINDOW } from '../wire.js';
import type { GroupedProblems, ProblemIndex, SessionsSource } from './sessions-source.js';

const [USUAL_PROBLEMS, USUAL_FINDINGS] = [200, 100];
/** While a pass keeps changing the store, grouping rests this many times as long as it last took. */
const REST_FACTOR = 3;

function asIndex({ findingIds, ...all }: GroupedProblems): ProblemIndex {
  return {
    page: async ({ range }) => ({ ...all, problems: all.problems.slice(...(range ?? [])) }),
    async open(id) {
      const row = all.problems.find((problem) => problem.id === id);
      return row && { row, findingIds: findingIds.get(id) ?? [] };
    },
  };
}

function rangeOf(offset: string, limit: string, usual: number): [number, number] {
  if (!/^\d*$/.test(offset + limit)) throw new QueryError('offset and limit must be whole numbers.');
  return [Number(offset), Number(offset) + Math.min(Number(limit || usual), ROW_WINDOW)];
}

/** Grouping reads every finding, so it waits for a page to ask, and is done again only once `stamp` has changed. */
export function problemRoutes(
  source: Pick<SessionsSource, 'problems' | 'indexProblems' | 'rows'>,
  stamp: () => unknown,
  passIsRunning: () => boolean,
): Record<'problems' | 'problem', Route> {
  let latest: { stamp: unknown; grouped: ProblemIndex } | undefined;
  let pending: Promise<void> | undefined;
  let restUntil = 0;

  async function regroup(): Promise<void> {
    const restMs = passIsRunning() ? Math.max(0, restUntil - performance.now()) : 0;
    await new Promise((resolve) => setTimeout(resolve, restMs));
    const started = performance.now();
    latest = { stamp: stamp(), grouped: await (source.indexProblems?.() ?? source.problems().then(asIndex)) };
    restUntil = performance.now() + REST_FACTOR * (performance.now() - started);
  }

  async function current(): Promise<ProblemIndex> {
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
    async problems({ project, q, offset = '', limit = '' } = {}): Promise<ProblemsPage> {
      const range = offset || limit ? rangeOf(offset, limit, USUAL_PROBLEMS) : undefined;
      return (await current()).page({ project, words: searchWords({ q }), range });
    },
    async problem({ id = '', project, offset = '', limit = '' }): Promise<ProblemDetail | undefined> {
      const range = rangeOf(offset, limit, USUAL_FINDINGS);
      const found = await (await current()).open(id, project);
      return found && { ...found.row, findings: await source.rows(found.findingIds.slice(...range)) };
    },
  };
}
