import { compact, count } from '../../format.js';
import { changeFilters, linkTo, usePlace } from '../shell/place.js';

interface Column {
  /** What the chart's filter is set to by a click. */
  readonly value: string;
  readonly label: string;
  /** The column in words, for its tooltip and for a screen reader. */
  readonly description: string;
  readonly count: number;
  readonly class?: string;
}

interface ColumnChartProps {
  columns: readonly Column[];
  filter?: string;
  height: number;
}

const MARGIN = { top: 18, bottom: 22 };
const MOST_LABELS = 5;
const MOST_COUNTS = 14;

/** A column chart. Widths are percentages, so it fits any width while its text keeps its size. */
export function ColumnChart({ columns, filter, height }: ColumnChartProps) {
  const place = usePlace();
  const largest = Math.max(1, ...columns.map((column) => column.count));
  const tallest = columns.findLastIndex((column) => column.count === largest);
  const floor = height - MARGIN.bottom;
  const step = Math.ceil(columns.length / MOST_LABELS);
  const across = (columnsIn: number): string => `${(columnsIn * 100) / columns.length}%`;

  return (
    <svg class="chart" height={height}>
      <title>{columns.map(({ description, count: amount }) => `${description}: ${count(amount)}`).join(', ')}</title>
      {columns.map((column, index) => {
        const tall = column.count === 0 ? 0 : Math.max(2, (column.count / largest) * (floor - MARGIN.top));
        const name = `${column.description}: ${count(column.count)}`;
        const roomy = columns.length <= MOST_COUNTS || !(columns[index - 1]?.count || columns[index + 1]?.count);
        const counted = step === 1 || index === tallest || (column.count > 0 && roomy);
        const isAtEdge = step > 1 && index === columns.length - 1;
        const shape = (
          <g key={column.value} class={column.class}>
            <title>{name}</title>
            <rect class="target" x={across(index)} width={across(1)} height={floor} rx="4" />
            <rect class="column" x={across(index + 0.16)} width={across(0.68)} y={floor - tall} height={tall} rx="2" />
            {counted && (
              <text class="amount" x={across(index + 0.5)} y={floor - tall - 5}>
                {step === 1 ? count(column.count) : compact(column.count)}
              </text>
            )}
            {index % step === Math.floor(step / 2) && (
              <text class={isAtEdge ? 'end' : undefined} x={across(index + (isAtEdge ? 1 : 0.5))} y={height - 5}>
                {column.label}
              </text>
            )}
          </g>
        );
        if (!filter || column.count === 0) return shape;
        const chosen = place[filter] === column.value;
        const change = { [filter]: chosen ? '' : column.value };
        const choose = (event: Event): void => {
          event.preventDefault();
          changeFilters(change);
        };
        return (
          <a
            key={column.value}
            href={linkTo({ ...place, ...change, before: '' })}
            aria-label={name}
            aria-current={chosen}
            onClick={choose}
          >
            {shape}
          </a>
        );
      })}
      <line class="axis" x2="100%" y1={floor + 0.5} y2={floor + 0.5} />
    </svg>
  );
}
