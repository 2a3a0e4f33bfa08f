import { count, measure, percent, plural, words } from '../../format.js';
import type { EvalCellRow, EvalView, Load, PreflightRow } from '../../wire.js';
import { Badge, Empty, Panel, type Tone } from '../components/basics.js';
import { CELL_FIELDS, cellFilters } from '../components/cell-fields.js';
import type { Filter } from '../components/filters.js';
import { RowList } from '../components/row-list.js';
import { RunProgress } from '../components/run-progress.js';
import { type Field, Table } from '../components/table.js';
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
  { title: 'Model', cell: ({ model }) => <b>{model}</b> },
  { title: 'Reply', kind: 'prose', cell: detailOf },
];

export function Preflight({ results }: { results: readonly PreflightRow[] }) {
  return (
    <Panel title="Preflight">
      {results.length > 0 ? (
        <Table fields={PREFLIGHT_FIELDS} items={results} keyOf={(result) => String(results.indexOf(result))} />
      ) : (
        <p class="panel-body muted">None is recorded. A new run first asks each model one short question.</p>
      )}
    </Panel>
  );
}

function Status({ status, ok, content_empty }: EvalCellRow) {
  if (status === 'running') return <Badge tone="active">Running</Badge>;
  if (!ok) return <Badge tone="bad">Failed</Badge>;
  return content_empty ? <Badge tone="warn">Empty</Badge> : <Badge tone="good">OK</Badge>;
}

function noteOf({ error, reasoning_chars }: EvalCellRow): string {
  return error || (reasoning_chars > 0 ? `${plural(reasoning_chars, 'character')} of reasoning` : '');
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
  options: [
    ['running', 'Running'],
    ['ok', 'OK'],
    ['failed', 'Failed'],
  ],
};

export function EvalPage({ view, load }: { view: EvalView; load: Load | null }) {
  const figures = [
    { label: 'OK', value: count(view.ok), note: `${percent(view.ok, view.done)} of done` },
    { label: 'Failed', value: count(view.failed), note: view.failed > 0 ? 'retry with --resume' : 'nothing to retry' },
  ];
  return (
    <>
      <div class="columns wide-first">
        <div class="stack">
          <RunProgress view={view} figures={figures} />
          <Preflight results={view.preflight} />
        </div>
        <LoadPanel load={load} />
      </div>
      <RowList
        noun="cells"
        newest={view.cells}
        total={view.done + view.running.length}
        revision={view}
        fields={FIELDS}
        filters={[...cellFilters(view), STATUS]}
        empty={
          <Empty title="No answers yet">
            A cell is one model's answer to one prompt. They appear here while <code>touchstone eval --web</code> runs.
          </Empty>
        }
      />
    </>
  );
}
