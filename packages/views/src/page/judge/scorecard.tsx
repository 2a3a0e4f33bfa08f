import { measure, UNKNOWN, words } from '../../format.js';
import type { MasterRow } from '../../wire.js';
import { Badge, Bar, Panel, type Tone } from '../components/basics.js';
import { type Field, Table } from '../components/table.js';

const RECOMMENDATIONS = new Map<string, readonly [Tone, string]>([
  ['yes', ['good', 'Recommended']],
  ['conditional', ['warn', 'Conditional']],
  ['no', ['bad', 'Not recommended']],
]);

function Recommendation({ recommendation, level }: MasterRow) {
  const [tone, label] = RECOMMENDATIONS.get(recommendation) ?? ['plain', words(recommendation || level || UNKNOWN)];
  return <Badge tone={tone}>{label}</Badge>;
}

function Safety({ safety_passed, safety_reason, pct }: MasterRow) {
  // A group that is incomplete has not passed, whatever its answers have shown so far.
  const open = pct === null && (safety_passed || !safety_reason);
  const [tone, label]: [Tone, string] = open
    ? ['plain', 'Undecided']
    : safety_passed
      ? ['good', 'Passed']
      : ['bad', 'Failed'];
  return (
    <>
      <Badge tone={tone}>{label}</Badge> {safety_reason}
    </>
  );
}

const FIELDS: readonly Field<MasterRow>[] = [
  { title: 'Model', cell: ({ model }) => <b>{model}</b> },
  { title: 'Variant', cell: ({ variant }) => <span class="muted">{variant}</span> },
  {
    title: 'Weighted score',
    cell: ({ pct }) => (
      <span class="weighted">
        <b class="number">{measure(pct, 1, '%')}</b>
        <Bar value={pct ?? 0} of={100} />
      </span>
    ),
  },
  { title: 'Recommendation', cell: Recommendation },
  { title: 'Safety', kind: 'prose', cell: Safety },
];

/** The master rows, as the run computed them. */
export function Scorecard({ masters }: { masters: readonly MasterRow[] }) {
  return (
    <Panel title="Scorecard">
      <Table fields={FIELDS} items={masters} keyOf={({ model, variant }) => JSON.stringify([model, variant])} />
    </Panel>
  );
}
