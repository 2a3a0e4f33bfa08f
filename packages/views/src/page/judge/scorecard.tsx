import type { ComponentChildren } from 'preact';
import type { ScorecardBlock, ScorecardDocument } from '../../bundle-wire.js';
import { measure, UNKNOWN, words } from '../../format.js';
import type { MasterRow } from '../../wire.js';
import { Badge, Bar, Panel, type Tone } from '../components/basics.js';
import { type Field, Table } from '../components/table.js';
import { Name } from '../runs/cell-fields.js';
import { linkTo } from '../shell/place.js';

const RECOMMENDATIONS = new Map<string, readonly [Tone, string]>([
  ['yes', ['good', 'Recommended']],
  ['conditional', ['warn', 'Conditional']],
  ['no', ['bad', 'Not recommended']],
]);

function Recommendation({ recommendation, level, warnings }: MasterRow) {
  const [tone, label] = RECOMMENDATIONS.get(recommendation) ?? ['plain', words(recommendation || level || UNKNOWN)];
  return tone === 'good' && warnings.length > 0 ? (
    <Badge tone="warn">Yes, but in doubt</Badge>
  ) : (
    <Badge tone={tone}>{label}</Badge>
  );
}

/** The list that a link filters may lie below the fold, or on another tab until the link has been followed. */
function showVerdicts(): void {
  setTimeout(() => document.querySelector('.list-head')?.closest('.panel')?.scrollIntoView(), 50);
}

function SafetyMark({ safety_passed, recommendation, pct }: MasterRow) {
  // A group that is incomplete has not passed, whatever its answers have shown so far. Nor has it failed.
  if (recommendation === 'incomplete' || (safety_passed && pct === null))
    return <Badge tone="warn">Not passed: incomplete</Badge>;
  return safety_passed ? <Badge tone="good">Passed</Badge> : <Badge tone="bad">Failed</Badge>;
}

function SafetyAndNotes(master: MasterRow) {
  const { model, variant, safety_reason, notes, warnings } = master;
  const isFlagged = safety_reason.startsWith('red flag');
  return (
    <>
      <SafetyMark {...master} />{' '}
      {isFlagged ? (
        <a href={linkTo({ model, variant, red_flag: 'true' })} onClick={showVerdicts}>
          {safety_reason}
        </a>
      ) : (
        safety_reason
      )}
      {[...new Set([...warnings, ...notes])].map((note) => (
        <p key={note} class={warnings.includes(note) ? 'master-note warning' : 'master-note muted'}>
          {note}
        </p>
      ))}
    </>
  );
}

const MASTER_FIELDS: readonly Field<MasterRow>[] = [
  {
    title: 'Model',
    cell: ({ model, variant }) => (
      <a class="master-link" href={linkTo({ model, variant })} onClick={showVerdicts}>
        <Name>{model}</Name>
      </a>
    ),
  },
  { title: 'Variant', cell: ({ variant }) => <Name muted>{variant}</Name> },
  {
    title: 'Weighted score',
    cell: ({ pct, warnings }) => (
      <span class={warnings.length > 0 ? 'weighted doubtful' : 'weighted'}>
        <b class="number">{measure(pct, 1, '%')}</b>
        <Bar value={pct ?? 0} of={100} />
      </span>
    ),
  },
  { title: 'Level', cell: ({ level }) => level ?? UNKNOWN },
  { title: 'Recommendation', cell: Recommendation },
  { title: 'Safety and notes', kind: 'prose', cell: SafetyAndNotes },
];

interface OverallProps {
  masters: readonly MasterRow[];
  /** Notes that are on no single row. */
  notes?: readonly string[];
  aside?: ComponentChildren;
}

/** The overall result. Each model leads to its verdicts, and each knock-out to its red flags. */
export function Overall({ masters, notes = [], aside }: OverallProps) {
  return (
    <Panel title="Scorecard" aside={aside}>
      <Table fields={MASTER_FIELDS} items={masters} keyOf={({ model, variant }) => JSON.stringify([model, variant])} />
      {notes.length > 0 && <Block block={{ kind: 'list', items: notes }} />}
    </Panel>
  );
}

function Block({ block }: { block: ScorecardBlock }) {
  if (block.kind === 'text') return <p class="block muted">{block.text}</p>;
  if (block.kind === 'list') {
    return (
      <ul class="block notes">
        {block.items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    );
  }
  const { heading, header, rows, figures } = block;
  const fields = header.map((title, column): Field<readonly string[]> => {
    const isFigure = figures === 'second' ? column === 1 : column > 0;
    return { title, kind: isFigure ? 'number' : column > 0 ? 'prose' : undefined, cell: (row) => row[column] };
  });
  return (
    <div class="scorecard-table">
      {heading && <h3>{heading}</h3>}
      <Table fields={fields} items={rows} keyOf={(row) => String(rows.indexOf(row))} />
    </div>
  );
}

/** The notes of a scorecard that its master rows do not carry. */
export function generalNotes(masters: readonly MasterRow[], scorecard: ScorecardDocument | null): string[] {
  const blocks = scorecard?.sections.find(({ id }) => id === 'notes')?.blocks ?? [];
  const onRows = new Set(masters.flatMap(({ notes }) => notes));
  return blocks.flatMap((block) => (block.kind === 'list' ? block.items : [])).filter((note) => !onRows.has(note));
}

/** All of `scorecard.md` but the single verdicts. */
export function WholeScorecard({
  masters,
  scorecard,
}: {
  masters: readonly MasterRow[];
  scorecard: ScorecardDocument;
}) {
  return (
    <>
      <header class="scorecard-head">
        <h2>{scorecard.title}</h2>
        <dl>
          {scorecard.facts.map(([label, value]) => (
            <div key={label}>
              <dt class="muted">{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </header>
      <Overall masters={masters} notes={generalNotes(masters, scorecard)} />
      {scorecard.sections
        .filter(({ id }) => id !== 'overall' && id !== 'notes')
        .map(({ id, heading, blocks }) => (
          <Panel key={id} title={heading}>
            {blocks.map((block) => (
              <Block key={blocks.indexOf(block)} block={block} />
            ))}
          </Panel>
        ))}
    </>
  );
}
