import { count, measure, percent, plural, words } from '../../format.js';
import type { EvalCellRow, EvalView, Load, PreflightRow } from '../../wire.js';
import { Badge, Empty, Panel, type Tone } from '../components/basics.js';
import type { Filter } from '../components/filters.js';
import { RowList } from '../components/row-list.js';
import { type Field, Table } from '../components/table.js';
import { CELL_FIELDS, cellFilters, Name } from '../runs/cell-fields.js';
import { ANSWER_KINDS, AnswerMark } from '../runs/marks.js';
import { RunFrame } from '../runs/run-frame.js';
import { RunProgress } from '../runs/run-progress.js';
import { LoadPanel } from './load-panel.js';

const toneOf = (status: string): Tone => (status === 'ok' ? 'good' : status === 'error' ? 'bad' : 'warn');

function detailOf({ detail, text_chars, reasoning_chars }: PreflightRow): string {
  const reasoning = reasoning_chars > 0 ? `, ${count(reasoning_chars)} of reasoning` : '';
  return detail || `${plural(text_chars, 'character')} of text${reasoning}`;
}

const PREFLIGHT_FIELDS: readonly Field<PreflightRow>[] = [
  {
    title: 'Status',
    cell: ({ status }) => <Badge tone={toneOf(status)}>{status === 'ok' ? 'OK' : words(status)}</Badge>,
  },
  { title: 'Model', cell: ({ model }) => <Name>{model}</Name> },
  { title: 'Reply', kind: 'prose', cell: detailOf },
];

function Preflight({ preflight: results, state }: EvalView) {
  const absent =
    state === 'preflight'
      ? 'The results appear once every model has replied.'
      : 'None is recorded. A new run first asks each model one short question.';
  return (
    <Panel title="Preflight">
      {results.length > 0 ? (
        <Table fields={PREFLIGHT_FIELDS} items={results} keyOf={(result) => String(results.indexOf(result))} />
      ) : (
        <p class="panel-body muted">{absent}</p>
      )}
    </Panel>
  );
}

const UNANSWERED = {
  waiting: ['plain', 'Waiting'],
  running: ['active', 'Running'],
  stopped: ['warn', 'Stopped'],
} as const;

function Status(row: EvalCellRow) {
  if (row.status === 'done') return <AnswerMark {...row} />;
  const [tone, label] = UNANSWERED[row.status];
  return <Badge tone={tone}>{label}</Badge>;
}

function noteOf({ error, cut_off, reasoning_chars }: EvalCellRow): string {
  return error || cut_off || (reasoning_chars > 0 ? `${plural(reasoning_chars, 'character')} of reasoning` : '');
}

const FIELDS: readonly Field<EvalCellRow>[] = [
  { title: 'Status', cell: Status },
  ...CELL_FIELDS,
  { title: 'First token', kind: 'number', cell: ({ ttft_s }) => measure(ttft_s, 2, ' s') },
  { title: 'Total', kind: 'number', cell: ({ e2e_s }) => measure(e2e_s, 2, ' s') },
  { title: 'Tokens/s', kind: 'number', cell: ({ decode_tps }) => measure(decode_tps, 1) },
  { title: 'Note', kind: 'prose', cell: noteOf },
];

const STATUS: Filter = {
  name: 'status',
  label: 'Status',
  options: Object.entries({ ...ANSWER_KINDS, ...UNANSWERED }).map(([value, [, label]]) => [value, label]),
};

export function EvalPage({ view, load }: { view: EvalView; load: Load | null }) {
  const whole = view.ok - view.empty - view.cut_off;
  const flaws = [
    view.empty > 0 && `${count(view.empty)} empty`,
    view.cut_off > 0 && `${count(view.cut_off)} cut off`,
  ].filter(Boolean);
  const figures = [
    {
      label: 'OK',
      value: count(whole),
      note: flaws.length > 0 ? `besides ${flaws.join(', ')}` : `${percent(whole, view.done)} of done`,
    },
    { label: 'Failed', value: count(view.failed), note: `${percent(view.failed, view.done)} of done` },
  ];
  return (
    <RunFrame view={view}>
      <div class="columns wide-first">
        <div class="stack">
          <RunProgress view={view} figures={figures} />
          <Preflight {...view} />
        </div>
        <LoadPanel load={load} />
      </div>
      <RowList
        noun="cells"
        newest={view.cells}
        total={view.listed}
        revision={view}
        fields={FIELDS}
        filters={[...cellFilters(view), STATUS]}
        empty={
          <Empty title="No answers yet">
            A cell is one model's answer to one prompt. They appear here while <code>touchstone eval --web</code> runs.
          </Empty>
        }
      />
    </RunFrame>
  );
}
