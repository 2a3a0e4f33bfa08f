import { changedFields, type LiveView } from '../live/live-view.js';
import { pageOf, searchWords } from '../live/page-of.js';
import { type FindingRow, type Patch, ROW_WINDOW, type RowsPage, type RowsQuery, type SessionsView } from '../wire.js';
import { problemRoutes } from './problem-routes.js';
import type { FindingEntry, SessionsActivity, SessionsSource } from './sessions-source.js';

export interface DatedEntry extends FindingEntry {
  /** Empty if the log's time cannot be read. */
  readonly day: string;
}

const twoDigits = (value: number): string => String(value).padStart(2, '0');

export function localDay(at: string): string {
  const date = new Date(at);
  if (Number.isNaN(date.getTime())) return '';
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

/** Largest first. */
function tally(entries: readonly DatedEntry[], keyOf: (entry: DatedEntry) => string): [string, number][] {
  const counts = new Map<string, number>();
  for (const entry of entries) counts.set(keyOf(entry), (counts.get(keyOf(entry)) ?? 0) + 1);
  return [...counts].sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1));
}

function countFindings(
  entries: readonly DatedEntry[],
): Pick<SessionsView, 'total' | 'by_dimension' | 'by_project' | 'by_day'> {
  const names = new Map(entries.map(({ project }) => [project.id, project.name]));
  return {
    total: entries.length,
    by_dimension: tally(entries, ({ dimension }) => dimension).map(([dimension, count]) => ({ dimension, count })),
    by_project: tally(entries, ({ project }) => project.id).map(([id, count]) => ({
      id,
      name: names.get(id) ?? '',
      count,
    })),
    by_day: tally(entries, ({ day }) => day)
      .flatMap(([day, count]) => (day ? { day, count } : []))
      .sort((a, b) => (a.day < b.day ? -1 : 1)),
  };
}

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
  let entries: DatedEntry[] = [];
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
    entries = shown.map((entry) => ({ ...entry, day: localDay(entry.at) }));
    const dismissed = all.length - shown.length;
    totals = { ...totals, ...countFindings(entries), dismissed, revision: totals.revision + 1 };
    readAt = stamp;
  }

  async function rows(query: RowsQuery): Promise<RowsPage<FindingRow>> {
    const { dimension, project, day } = query;
    const words = searchWords(query);
    const found = words.length > 0 ? await source.search(words) : undefined;
    const matches = entries.filter(
      (entry) =>
        (!dimension || entry.dimension === dimension) &&
        (!project || entry.project.id === project) &&
        (!day || entry.day === day) &&
        (!found || found.has(entry.id)),
    );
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
