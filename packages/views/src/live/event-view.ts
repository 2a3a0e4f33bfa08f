import type { RowsPage, RowsQuery } from '../wire.js';
import { type Fold, follow } from './follow.js';
import type { LineSource, LiveView } from './live-view.js';
import { changedFields } from './live-view.js';

export interface TableFold extends Fold {
  readonly table: { newest(): object[]; takeChanged(): object[] };
  /** Every field of the view but its rows. */
  totals(): object;
  page(query: RowsQuery): RowsPage;
}

interface EventViewOptions {
  readonly title: string;
  readonly events: LineSource;
  /** The field that holds the rows. */
  readonly rowsField: string;
  readonly createFold: () => TableFold;
}

/** Makes a view of a fold over events that has totals and a table. */
export function eventView({ title, events, rowsField, createFold }: EventViewOptions): LiveView {
  const catchUp = follow(events, createFold);
  const diff = changedFields();
  let fold = createFold();
  let notice: string | null = null;
  const totals = (): object => ({ ...fold.totals(), title, notice });
  diff(totals());
  return {
    isPrivate: false,
    async refresh() {
      const read = await catchUp();
      if (!read.changed && read.notice === notice) return [];
      ({ fold, notice } = read);
      const rows = fold.table.takeChanged();
      const data = {
        ...diff(totals()),
        ...((rows.length > 0 || read.restarted) && { [rowsField]: rows }),
        ...(read.restarted && { reset: true }),
      };
      return Object.keys(data).length > 0 ? [{ event: 'patch', data }] : [];
    },
    opening: () => [{ event: 'view', data: { ...totals(), [rowsField]: fold.table.newest() } }],
    routes: { rows: (query) => fold.page(query) },
  };
}
