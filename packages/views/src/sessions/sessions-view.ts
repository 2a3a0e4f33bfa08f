import { changedFields, type LiveView } from '../live/live-view.js';
import { pageOf, searchWords } from '../live/page-of.js';
import { type FindingRow, type Patch, ROW_WINDOW, type RowsPage, type RowsQuery, type SessionsView } from '../wire.js';
import { countFindings, type DayOf, daysIn, localDay } from './count-findings.js';
import { problemRoutes } from './problem-routes.js';
import type { FindingEntry, SessionsActivity, SessionsSource } from './sessions-source.js';

const EMPTY: Omit<SessionsView, 'findings'> = {
  ...{ view: 'sessions', title: 'Sessions', notice: null, pass: null, dismissed: 0, sessions_judged: 0, revision: 0 },
  today: { calls: 0, input_tokens: 0, output_tokens: 0, cost_usd: 0, budget_tokens: 0 },
  ...countFindings([]),
};

const idsOf = (rows: readonly { readonly id: string }[]): string[] => rows.map(({ id }) => id);

function rowChanges(before: readonly FindingRow[], after: readonly FindingRow[]): Patch<SessionsView> {
  const earlier = new Map(before.map((row) => [row.id, JSON.stringify(row)]));
  const findings = after.filter((row) => earlier.get(row.id) !== JSON.stringify(row));
  const kept = new Set(idsOf(after));
  const removed = idsOf(before).filter((id) => !kept.has(id));
  return { ...(findings.length > 0 && { findings }), ...(removed.length > 0 && { removed }) };
}

/** The running pass, the stored findings, and their problems and fixes. */
export function sessionsView(source: SessionsSource): LiveView {
  const diff = changedFields();
  let totals = EMPTY;
  let entries: FindingEntry[] = [];
  let zoned = { zone: '', dayOf: localDay };
  let findings: FindingRow[] = [];
  let readAt: string | undefined;
  let shownActivity: SessionsActivity | undefined;
  diff(totals);

  async function catchUp({ stamp, ...activity }: SessionsActivity): Promise<void> {
    totals = { ...totals, ...activity, notice: null };
    if (stamp === readAt) return;
    const all = await source.entries();
    const shown = all.filter(({ mark }) => mark !== 'dismissed');
    findings = await source.rows(idsOf(shown.slice(-ROW_WINDOW)));
    entries = all;
    const dismissed = all.length - shown.length;
    totals = { ...totals, ...countFindings(shown), dismissed, revision: totals.revision + 1 };
    readAt = stamp;
  }

  function dayOf(zone = ''): DayOf {
    if (zone !== zoned.zone) zoned = { zone, dayOf: zone ? daysIn(zone) : localDay };
    return zoned.dayOf;
  }

  function select({ dimension, project, day, zone, mark }: RowsQuery): FindingEntry[] {
    return entries.filter(
      (entry) =>
        (mark ? (entry.mark ?? 'new') === mark : entry.mark !== 'dismissed') &&
        (!dimension || entry.dimension === dimension) &&
        (!project || entry.project.id === project) &&
        (!day || dayOf(zone)(entry.at) === day),
    );
  }

  async function rows(query: RowsQuery): Promise<RowsPage<FindingRow>> {
    const words = searchWords(query);
    const found = words.length > 0 ? await source.search(words) : undefined;
    const matches = select(query).filter(({ id }) => !found || found.has(id));
    const page = pageOf(matches, query);
    return { ...page, rows: await source.rows(idsOf(page.rows)) };
  }

  return {
    isPrivate: true,
    async refresh() {
      const before = findings;
      try {
        const activity = await source.activity();
        if (activity === shownActivity && totals.notice === null) return [];
        await catchUp(activity);
        shownActivity = activity;
      } catch (error) {
        totals = { ...totals, notice: (error as Error).message };
      }
      const data = { ...diff(totals), ...(findings !== before && rowChanges(before, findings)) };
      return Object.keys(data).length > 0 ? [{ event: 'patch', data }] : [];
    },
    opening: () => [{ event: 'view', data: { ...totals, findings } satisfies SessionsView }],
    routes: {
      rows,
      counts: ({ project, zone }) => countFindings(select({ project }), dayOf(zone)),
      finding: ({ id = '' }) => source.detail(id),
      ...problemRoutes(
        source,
        () => readAt,
        () => Boolean(totals.pass?.running),
      ),
    },
    slowRoutes: ['problems', 'problem'],
  };
}
