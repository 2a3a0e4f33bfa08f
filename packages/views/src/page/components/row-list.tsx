import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { cursorOf } from '../../apply-patch.js';
import { count, words } from '../../format.js';
import type { Row, RowsPage } from '../../wire.js';
import { changePlace, type Place, usePlace } from '../shell/place.js';
import { routeUrl, useFetched } from '../shell/use-fetched.js';
import { Empty, Panel } from './basics.js';
import { type Filter, Filters } from './filters.js';
import { type Field, Table } from './table.js';

/** Only this many rows are ever in the document, which keeps the page quick at any size. */
const PAGE_SIZE = 100;

export interface RowSource<Item extends Row> {
  /** The view's own rows, oldest first. */
  readonly newest: readonly Item[];
  readonly total: number;
  /** Changes whenever any row may have. */
  readonly revision: unknown;
}

interface Rows<Item extends Row> {
  /** Newest first. */
  readonly rows: readonly Item[];
  readonly matched: number;
  /** Whether older rows match too. */
  readonly more: boolean;
  /** Tells one page of one query from another. */
  readonly identity: string;
  readonly loading: boolean;
  readonly error?: string;
  /** 0 is the newest. */
  readonly pageIndex: number;
  readonly showOlder?: (after: Item) => void;
  readonly showNewer?: () => void;
}

/** One page of rows. The newest, unfiltered page comes from the stream; the server finds all others among all rows. */
function useRows<Item extends Row>(
  { newest, total, revision }: RowSource<Item>,
  query: Place,
  before?: string,
): Rows<Item> {
  const live = !before && !Object.values(query).some(Boolean);
  const url = live ? null : routeUrl('rows', { ...query, before, limit: String(PAGE_SIZE) });
  const fetched = useFetched<RowsPage<Item>>(url, revision);
  const reply = live ? undefined : fetched?.reply;
  const page = reply?.ok ? reply.value : undefined;
  const source = page?.rows ?? newest;
  const rows = useMemo(() => source.slice(-PAGE_SIZE).reverse(), [source]);
  const loading = !live && fetched?.url !== url;
  const more = page ? page.next !== null : total > rows.length;

  return {
    rows,
    more,
    matched: page?.matched ?? total,
    identity: (reply && fetched?.url) ?? '',
    loading,
    error: reply?.ok === false ? reply.error : undefined,
    pageIndex: Math.ceil((page?.newer ?? 0) / PAGE_SIZE),
    showOlder: more && !loading ? (after) => changePlace({ before: cursorOf(after) }) : undefined,
    showNewer: before && !loading ? () => changePlace({ before: page?.previous ?? '' }) : undefined,
  };
}

interface RowListProps<Item extends Row> extends RowSource<Item> {
  /** In the plural. */
  noun: string;
  fields: readonly Field<Item>[];
  filters: readonly Filter[];
  /** Further parameters of the query, which are set elsewhere on the page. */
  scope?: Place;
  /** Keeps the filters in view with no rows, since they can bring up more. */
  hasHidden?: boolean;
  /** Stands under the filters. */
  help?: ComponentChildren;
  /** Shown until there is a row. */
  empty: ComponentChildren;
}

/** A view's rows, newest first, with search, filters and pages. */
export function RowList<Item extends Row>({
  noun,
  fields,
  filters,
  scope,
  hasHidden,
  help,
  empty,
  ...source
}: RowListProps<Item>) {
  const place = usePlace();
  const query = Object.fromEntries(['q', ...filters.map(({ name }) => name)].map((name) => [name, place[name] ?? '']));
  const page = useRows(source, { ...query, ...scope }, place.before);

  // Once the reader has scrolled into the list, new rows wait rather than push away what is being read.
  const head = useRef<HTMLDivElement>(null);
  const [reading, setReading] = useState(false);
  useEffect(() => {
    const update = (): void => setReading((head.current?.getBoundingClientRect().bottom ?? 0) < 0);
    addEventListener('scroll', update, { passive: true });
    return () => removeEventListener('scroll', update);
  }, []);
  const shown = useRef(page);
  let { rows } = page;
  if (reading && shown.current.identity === page.identity) {
    const current = new Map([...page.rows, ...source.newest].map((row) => [cursorOf(row), row]));
    // A row that is missing has gone, unless new ones have only pushed it off this page.
    const oldest = page.rows.at(-1);
    const isPushedOff = (row: Item): boolean => page.more && !!oldest && cursorOf(row) < cursorOf(oldest);
    const kept = shown.current.rows.flatMap((row) => current.get(cursorOf(row)) ?? (isPushedOff(row) ? [row] : []));
    if (kept.length > 0) rows = kept;
  }
  shown.current = { ...page, rows };
  const behind = page.rows[0] && rows[0] && cursorOf(page.rows[0]) !== cursorOf(rows[0]);

  const last = rows.at(-1);
  const toTop = (): void => head.current?.scrollIntoView();
  const turn = (go: (() => void) | undefined) => (): void => {
    if (!go) return;
    go();
    toTop();
  };
  const { showOlder, showNewer } = page;
  const filtered = page.matched !== source.total;

  if (!hasHidden && source.total === 0 && source.newest.length === 0) return <Panel title={words(noun)}>{empty}</Panel>;
  return (
    <Panel title={words(noun)} aside={`${filtered ? `${count(page.matched)} of ` : ''}${count(source.total)}`}>
      <div ref={head} class="list-head">
        <Filters noun={noun} filters={filters} query={query} />
        {help}
      </div>
      <div class="rows" aria-busy={page.loading}>
        {page.error ? (
          <Empty title={`These ${noun} could not be fetched`}>{page.error}</Empty>
        ) : last ? (
          <Table fields={fields} items={rows} keyOf={cursorOf} />
        ) : source.total === 0 && !Object.values(query).some(Boolean) ? (
          empty
        ) : (
          <Empty title={`No ${noun} match`}>Try fewer words, or clear the filters.</Empty>
        )}
      </div>
      {behind && (
        <button type="button" class="catch-up" onClick={toTop}>
          ↑ Show new {noun}
        </button>
      )}
      {(page.matched > PAGE_SIZE || showNewer) && (
        <nav class="pager" aria-label="Pages">
          <span class="muted">
            Page {count(page.pageIndex + 1)} of{' '}
            {count(Math.max(page.pageIndex + 1, Math.ceil(page.matched / PAGE_SIZE)))}
          </span>
          <button type="button" aria-disabled={!showNewer} onClick={turn(showNewer)}>
            Newer
          </button>
          <button type="button" aria-disabled={!showOlder} onClick={turn(showOlder && last && (() => showOlder(last)))}>
            Older
          </button>
        </nav>
      )}
    </Panel>
  );
}
