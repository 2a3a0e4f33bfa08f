import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { cursorOf } from '../../apply-patch.js';
import { count, words } from '../../format.js';
import type { Row } from '../../wire.js';
import { usePlace } from '../shell/place.js';
import { Empty, Panel } from './basics.js';
import { type Filter, Filters } from './filters.js';
import { type Field, Table } from './table.js';
import { PAGE_SIZE, type RowSource, useRows } from './use-rows.js';

interface RowListProps<Item extends Row> extends RowSource<Item> {
  /** In the plural. */
  noun: string;
  fields: readonly Field<Item>[];
  filters: readonly Filter[];
  /** Shown until there is a row. */
  empty: ComponentChildren;
}

/** A view's rows, newest first, with search, filters and pages. */
export function RowList<Item extends Row>({ noun, fields, filters, empty, ...source }: RowListProps<Item>) {
  const place = usePlace();
  const query = Object.fromEntries(['q', ...filters.map(({ name }) => name)].map((name) => [name, place[name] ?? '']));
  const page = useRows(source, query);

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
    rows = shown.current.rows.map((row) => current.get(cursorOf(row)) ?? row);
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

  if (source.total === 0 && source.newest.length === 0) return <Panel title={words(noun)}>{empty}</Panel>;
  return (
    <Panel title={words(noun)} aside={`${filtered ? `${count(page.matched)} of ` : ''}${count(source.total)}`}>
      <div ref={head} class="list-head">
        <Filters noun={noun} filters={filters} query={query} />
      </div>
      <div class="rows" aria-busy={page.loading}>
        {page.error ? (
          <Empty title={`These ${noun} could not be fetched`}>{page.error}</Empty>
        ) : last ? (
          <Table fields={fields} items={rows} keyOf={cursorOf} />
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
