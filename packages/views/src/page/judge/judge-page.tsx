import type { ScorecardDocument } from '../../bundle-wire.js';
import { count, measure, plural } from '../../format.js';
import type { JudgeView, Scores, VerdictRow } from '../../wire.js';
import { Empty, Panel } from '../components/basics.js';
import { ColumnChart } from '../components/column-chart.js';
import type { Filter } from '../components/filters.js';
import { RowList } from '../components/row-list.js';
import type { Field } from '../components/table.js';
import { CELL_FIELDS, cellFilters } from '../runs/cell-fields.js';
import { Score, VerdictMark } from '../runs/marks.js';
import { RunFrame } from '../runs/run-frame.js';
import { RunProgress } from '../runs/run-progress.js';
import { linkTo, usePlace } from '../shell/place.js';
import { routeUrl, useFetched } from '../shell/use-fetched.js';
import { generalNotes, Overall, WholeScorecard } from './scorecard.js';
import './judge.css';

const SCORES = ['1', '2', '3', '4', '5'] as const;

const FIELDS: readonly Field<VerdictRow>[] = [
  { title: 'Score', cell: Score },
  ...CELL_FIELDS,
  {
    title: 'Rationale',
    kind: 'prose',
    cell: (row) => (
      <>
        <VerdictMark {...row} /> {row.rationale}
        {row.rationale_cut && '…'}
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

/** The figures of the chosen model, variant and category, and their names. They are undefined while on their way. */
function useScores(view: JudgeView): { scores?: Scores; whose: string } {
  const { model, variant, category } = usePlace();
  const whose = [model, variant, category].filter(Boolean).join(' / ');
  const url = whose ? routeUrl('scores', { model, variant, category }) : null;
  const fetched = useFetched<Scores>(url, view);
  if (!url) return { scores: view, whose };
  return { scores: fetched?.url === url && fetched.reply.ok ? fetched.reply.value : undefined, whose };
}

function Verdicts({ view }: { view: JudgeView }) {
  const { scores, whose } = useScores(view);
  const columns = SCORES.map((score) => ({
    value: score,
    label: score,
    description: `Score ${score}`,
    count: scores?.histogram[score] ?? 0,
    class: `score-${score}`,
  }));
  const scored = columns.reduce((sum, column) => sum + column.count, 0);
  const figures = [
    {
      label: 'Mean score',
      value: measure(scores?.mean_score ?? null, 2),
      note: whose ? 'out of 5, as filtered' : 'out of 5',
    },
    {
      label: 'Red flags',
      value: scores ? count(scores.red_flags) : measure(null, 0),
      note: `in ${plural(scored, 'score')}`,
    },
  ];
  const more = view.other_view && <a href={linkTo({ tab: 'scorecard' })}>Dimensions, intervals and speed</a>;
  return (
    <>
      <div class="columns wide-first">
        <RunProgress view={view} figures={figures} />
        <Panel title="Scores" aside={scores?.unscored ? `${count(scores.unscored)} unscored` : '5 is best'}>
          <div class="panel-body spread">
            <p class="muted">{whose || 'All models'}</p>
            <ColumnChart columns={columns} filter="score" height={110} />
          </div>
        </Panel>
      </div>
      {view.masters.length > 0 && (
        <Overall masters={view.masters} notes={generalNotes(view.masters, view.scorecard)} aside={more} />
      )}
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

function ScorecardTab({ view: { masters, scorecard: sent } }: { view: JudgeView }) {
  const isDue = !sent && masters.length > 0;
  const reply = useFetched<ScorecardDocument>(isDue ? routeUrl('scorecard') : null, masters)?.reply;
  const scorecard = sent ?? (isDue && reply?.ok ? reply.value : null);
  if (scorecard) return <WholeScorecard masters={masters} scorecard={scorecard} />;
  if (isDue) {
    const isLost = reply?.ok === false && reply.status !== 0;
    return (
      <Overall masters={masters} aside={isLost ? 'The rest needs the bundle and its pack' : 'Reading the bundle…'} />
    );
  }
  return (
    <Panel title="Scorecard">
      <Empty title="No scorecard yet">It appears here once every answer has a verdict, and the run has ended.</Empty>
    </Panel>
  );
}

export function JudgePage({ view }: { view: JudgeView }) {
  const { tab } = usePlace();
  return (
    <RunFrame view={view}>{tab === 'scorecard' ? <ScorecardTab view={view} /> : <Verdicts view={view} />}</RunFrame>
  );
}
