import { parseLine } from '../events/events.js';
import type { RowsPage, RowsQuery } from '../wire.js';
import { changedFields, type LineSource, type LiveView } from './live-view.js';

/** Takes the value of each line, whatever it is. */
export interface Fold {
  add(value: unknown): void;
}

interface Followed<Of extends Fold> {
  readonly fold: Of;
  readonly restarted: boolean;
  readonly changed: boolean;
  readonly notice: string | null;
}

/** Makes a function that feeds a source's new lines to a fold, or to a fresh one if the source has begun again. */
export function follow<Of extends Fold>(source: LineSource, create: () => Of): () => Promise<Followed<Of>> {
  let fold = create();
  return async () => {
    let [restarted, changed] = [false, false];
    const notice = await source
      .read({
        restart() {
          fold = create();
          [restarted, changed] = [true, true];
        },
        accept(line) {
          fold.add(parseLine(line));
          changed = true;
        },
      })
      .catch((error: Error) => error.message);
    return { fold, restarted, changed, notice: notice ?? null };
  };
}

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
