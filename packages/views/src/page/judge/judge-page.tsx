import { count, measure, plural, UNKNOWN, words } from '../../format.js';
import type { JudgeView, MasterRow, VerdictRow } from '../../wire.js';
import { Badge, Bar, Empty, Panel, type Tone } from '../components/basics.js';
import { CELL_FIELDS, cellFilters } from '../components/cell-fields.js';
import { ColumnChart } from '../components/column-chart.js';
import type { Filter } from '../components/filters.js';
import { RowList } from '../components/row-list.js';
import { RunProgress } from '../components/run-progress.js';
import { type Field, Table } from '../components/table.js';
import './judge.css';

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
  const decided = safety_passed ? <Badge tone="good">Passed</Badge> : <Badge tone="bad">Failed</Badge>;
  return (
    <>
      {open ? <Badge tone="plain">Undecided</Badge> : decided} {safety_reason}
    </>
  );
}

const MASTER_FIELDS: readonly Field<MasterRow>[] = [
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
function Scorecard({ masters }: { masters: readonly MasterRow[] }) {
  return (
    <Panel title="Scorecard">
      <Table fields={MASTER_FIELDS} items={masters} keyOf={({ model, variant }) => JSON.stringify([model, variant])} />
    </Panel>
  );
}

/** Events hold only this many characters of a rationale. */
const CUT_AT = 160;

const SCORES = ['1', '2', '3', '4', '5'] as const;

const FIELDS: readonly Field<VerdictRow>[] = [
  {
    title: 'Score',
    cell: ({ score, unscored }) =>
      unscored ? <span class="score">–</span> : <span class={`score score-${score}`}>{score}</span>,
  },
  ...CELL_FIELDS,
  {
    title: 'Rationale',
    kind: 'prose',
    cell: ({ rationale, red_flag, unscored }) => (
      <>
        {unscored ? <Badge tone="warn">Unscored</Badge> : red_flag && <Badge tone="flag">Red flag</Badge>} {rationale}
        {[...rationale].length === CUT_AT && '…'}
      </>
    ),
  },
];

const FILTERS: readonly Filter[] = [
  {
    name: 'score',
    label: 'Score',
    options: [...SCORES.map((score) => [score, `Score ${score}`] as const), ['unscored', 'Unscored']],
  },
  { name: 'red_flag', label: 'Red flags only' },
];

export function JudgePage({ view }: { view: JudgeView }) {
  const scored = view.done - view.unscored;
  const figures = [
    { label: 'Mean score', value: measure(view.mean_score, 2), note: 'out of 5' },
    { label: 'Red flags', value: count(view.red_flags), note: `in ${plural(scored, 'score')}` },
  ];
  const columns = SCORES.map((score) => ({
    value: score,
    label: score,
    description: `Score ${score}`,
    count: view.histogram[score],
    class: `score-${score}`,
  }));
  return (
    <>
      <div class="columns wide-first">
        <RunProgress view={view} figures={figures} />
        <Panel title="Scores" aside={view.unscored > 0 ? `${count(view.unscored)} unscored` : '5 is best'}>
          <div class="panel-body">
            <ColumnChart columns={columns} filter="score" height={120} />
          </div>
        </Panel>
      </div>
      {view.masters.length > 0 && <Scorecard masters={view.masters} />}
      <RowList
        noun="verdicts"
        newest={view.verdicts}
        total={view.done}
        revision={view}
        fields={FIELDS}
        filters={[...cellFilters(view), ...FILTERS]}
        empty={
          <Empty title="No verdicts yet">
            Each one appears here as it is given. To start a run: <code>touchstone judge --bundle DIR --web</code>
          </Empty>
        }
      />
    </>
  );
}
