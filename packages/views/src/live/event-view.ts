import type { AnswerDetail, AnswerSide, BundleFacts, ScorecardDocument } from '../bundle-wire.js';
import { parseLine } from '../events/events.js';
import type { EvalCellRow, RowsPage, RowsQuery, VerdictRow } from '../wire.js';
import type { CellTable } from './cell-table.js';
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
  readonly table: Pick<CellTable<VerdictRow | EvalCellRow>, 'newest' | 'takeChanged' | 'find' | 'select'>;
  /** Every field of the view that the events give, but its rows. */
  totals(): object;
  page(query: RowsQuery): RowsPage;
}

/** The fields of a view that its fold does not give. */
export type Unfolded = 'title' | 'notice' | 'other_view' | 'next' | 'scorecard';

/** What a bundle adds to its events. */
export interface BundleParts {
  /** As of the last read of the events. It is the same object for as long as nothing changes. */
  facts(): BundleFacts;
  /** A large bundle works this out only when asked, and then leaves it out of its facts. */
  scorecard(): ScorecardDocument | undefined;
  answer(id: string): AnswerDetail | undefined;
}

export interface RunSource {
  readonly title: string;
  /** The lines of the event file. */
  readonly events: LineSource;
  readonly bundle?: BundleParts;
  /** The relative URL of the bundle's other view. */
  readonly otherView?: string;
}

interface EventViewOptions<Of extends TableFold> extends RunSource {
  /** The field that holds the rows. */
  readonly rowsField: string;
  readonly createFold: () => Of;
  readonly routes?: Readonly<Record<string, (fold: Of, query: RowsQuery) => object | undefined>>;
}

const NO_FACTS: BundleFacts = { next: [], scorecard: null };
const NO_ANSWER = 'The bundle does not hold this answer yet.';
const NO_BUNDLE =
  'An event file holds no prompts or answers. To read them, give the monitor their bundle with --bundle.';

function sideOf(row: VerdictRow | EvalCellRow): AnswerSide {
  const [model, variant, , repeat] = row.key;
  return { id: JSON.stringify(row.key), model, variant, repeat, answer: null, verdict: 'score' in row ? row : null };
}

/** As much of an answer as the events tell. */
function answerInTable({ table }: TableFold, id: string, notice: string): AnswerDetail | undefined {
  const row = table.find(id);
  if (!row) return undefined;
  const others = table
    .select()
    .filter((one) => one !== row && one.prompt_id === row.prompt_id && one.key[3] === row.key[3]);
  return { ...sideOf(row), title: row.prompt_id, prompt: null, others: others.map(sideOf), notice };
}

/** Makes a view of a fold over events that has totals and a table. */
export function eventView<Of extends TableFold>(options: EventViewOptions<Of>): LiveView {
  const { title, events, bundle, otherView = null, rowsField, createFold, routes = {} } = options;
  const catchUp = follow(events, createFold);
  const diff = changedFields();
  let fold = createFold();
  let notice: string | null = null;
  let facts = NO_FACTS;
  const totals = (): object => ({ ...fold.totals(), ...facts, title, notice, other_view: otherView });
  diff(totals());
  return {
    isPrivate: false,
    async refresh() {
      const read = await catchUp();
      const latest = bundle?.facts() ?? facts;
      if (!read.changed && read.notice === notice && latest === facts) return [];
      ({ fold, notice } = read);
      facts = latest;
      const rows = fold.table.takeChanged();
      const data = {
        ...diff(totals()),
        ...((rows.length > 0 || read.restarted) && { [rowsField]: rows }),
        ...(read.restarted && { reset: true }),
      };
      return Object.keys(data).length > 0 ? [{ event: 'patch', data }] : [];
    },
    opening: () => [{ event: 'view', data: { ...totals(), [rowsField]: fold.table.newest() } }],
    routes: {
      rows: (query) => fold.page(query),
      answer: ({ id = '' }) => bundle?.answer(id) ?? answerInTable(fold, id, bundle ? NO_ANSWER : NO_BUNDLE),
      ...Object.fromEntries(
        Object.entries(routes).map(([name, route]) => [name, (query: RowsQuery) => route(fold, query)]),
      ),
    },
  };
}
