import type { EvalCellRow, EvalView, JudgeView, VerdictRow } from '../../wire.js';
import type { Filter } from './filters.js';
import type { Field } from './table.js';

/** The columns that name a cell, which the judge and eval views share. */
export const CELL_FIELDS: readonly Field<VerdictRow | EvalCellRow>[] = [
  {
    title: 'Prompt',
    cell: ({ prompt_id, key: [, , , repeat] }) => (
      <>
        <b>{prompt_id}</b>
        {repeat > 0 && <span class="muted"> run {repeat + 1}</span>}
      </>
    ),
  },
  { title: 'Model', cell: ({ model }) => <span title={model}>{model}</span> },
  { title: 'Variant', cell: ({ variant }) => <span class="muted">{variant}</span> },
];

export function cellFilters({ models, variants, categories }: JudgeView | EvalView): Filter[] {
  const options = (values: readonly string[]) => values.filter(Boolean).map((value) => [value, value] as const);
  return [
    { name: 'model', label: 'Model', options: options(models) },
    { name: 'variant', label: 'Variant', options: options(variants) },
    { name: 'category', label: 'Category', options: options(categories) },
  ];
}
