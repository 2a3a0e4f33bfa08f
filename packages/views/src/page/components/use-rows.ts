import { useMemo, useState } from 'preact/hooks';
import { cursorOf } from '../../apply-patch.js';
import type { Row, RowsPage } from '../../wire.js';
import type { Place } from '../shell/place.js';
import { routeUrl } from '../shell/request.js';
import { useFetched } from '../shell/use-fetched.js';

/** Only this many rows are ever in the document, which keeps the page quick at any size. */
export const PAGE_SIZE = 100;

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
export function useRows<Item extends Row>({ newest, total, revision }: RowSource<Item>, query: Place): Rows<Item> {
  const queryKey = JSON.stringify(query);
  const [trail, setTrail] = useState({ queryKey, cursors: [] as readonly string[] });
  if (trail.queryKey !== queryKey) setTrail({ queryKey, cursors: [] });
  const cursors = trail.queryKey === queryKey ? trail.cursors : [];

  const live = cursors.length === 0 && !Object.values(query).some(Boolean);
  const url = live ? null : routeUrl('rows', { ...query, before: cursors.at(-1), limit: String(PAGE_SIZE) });
  const fetched = useFetched<RowsPage<Item>>(url, revision);
  const reply = live ? undefined : fetched?.reply;
  const page = reply?.ok ? reply.value : undefined;
  const source = page?.rows ?? newest;
  const rows = useMemo(() => source.slice(-PAGE_SIZE).reverse(), [source]);
  const loading = !live && fetched?.url !== url;
  const more = page ? page.next !== null : total > rows.length;

  return {
    rows,
    matched: page?.matched ?? total,
    identity: (reply && fetched?.url) ?? '',
    loading,
    error: reply?.ok === false ? reply.error : undefined,
    pageIndex: cursors.length,
    showOlder: more && !loading ? (after) => setTrail({ queryKey, cursors: [...cursors, cursorOf(after)] }) : undefined,
    showNewer: cursors.length > 0 ? () => setTrail({ queryKey, cursors: cursors.slice(0, -1) }) : undefined,
  };
}
