import { count, plural, words } from '../../format.js';
import type { PreflightRow } from '../../wire.js';
import { Badge, Panel, type Tone } from '../components/basics.js';
import { type Field, Table } from '../components/table.js';

const toneOf = (status: string): Tone => (status === 'ok' ? 'good' : status === 'error' ? 'bad' : 'warn');

function detailOf({ detail, text_chars, reasoning_chars }: PreflightRow): string {
  const reasoning = reasoning_chars > 0 ? `, ${count(reasoning_chars)} of reasoning` : '';
  return detail || `${plural(text_chars, 'character')} of text${reasoning}`;
}

const FIELDS: readonly Field<PreflightRow>[] = [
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
        <Table fields={FIELDS} items={results} keyOf={(result) => String(results.indexOf(result))} />
      ) : (
        <p class="panel-body muted">None is recorded. A new run first asks each model one short question.</p>
      )}
    </Panel>
  );
}
