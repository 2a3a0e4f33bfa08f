import type { EvalCellRow, EvalView, JudgeView, VerdictRow } from '../../wire.js';
import type { Filter } from '../components/filters.js';
import type { Field } from '../components/table.js';
import { linkTo, readPlace } from '../shell/place.js';

type Cell = VerdictRow | EvalCellRow;

/** A model's or variant's name. It wraps, since names often differ only at their end. */
export function Name({ children, muted }: { children: string; muted?: boolean }) {
  return <span class={muted ? 'name muted' : 'name'}>{children}</span>;
}

function AnswerLink({ row: { key, prompt_id, model, variant } }: { row: Cell }) {
  const run = key[3] > 0 ? ` run ${key[3] + 1}` : '';
  return (
    <a
      class="answer-link"
      href={linkTo({ ...readPlace(), answer: JSON.stringify(key) })}
      aria-label={`${prompt_id}${run}, ${model}, ${variant}`}
    >
      <b>{prompt_id}</b>
      {run && <span class="muted">{run}</span>}
    </a>
  );
}

/** The columns that name a cell, which the judge and eval views share. */
export const CELL_FIELDS: readonly Field<Cell>[] = [
  { title: 'Prompt', cell: (row) => <AnswerLink row={row} /> },
  { title: 'Model', cell: ({ model }) => <Name>{model}</Name> },
  { title: 'Variant', cell: ({ variant }) => <Name muted>{variant}</Name> },
];

export function cellFilters({ models, variants, categories }: JudgeView | EvalView): Filter[] {
  const options = (values: readonly string[]) => values.filter(Boolean).map((value) => [value, value] as const);
  return [
    { name: 'model', label: 'Model', options: options(models) },
    { name: 'variant', label: 'Variant', options: options(variants) },
    { name: 'category', label: 'Category', options: options(categories) },
  ];
}
