import { count } from '../../format.js';
import { changePlace, usePlace } from '../shell/place.js';
import { Bar } from './basics.js';

interface BarListProps {
  items: readonly { readonly value: string; readonly label: string; readonly count: number }[];
  /** The filter that a click sets to the item's value. */
  filter: string;
}

/** A horizontal bar chart whose rows filter the list. */
export function BarList({ items, filter }: BarListProps) {
  const chosen = usePlace()[filter];
  const largest = items.reduce((most, item) => Math.max(most, item.count), 0);
  return (
    <ul class="bar-list">
      {items.map(({ value, label, count: amount }) => (
        <li key={value}>
          <button
            type="button"
            title={label}
            aria-pressed={value === chosen}
            onClick={() => changePlace({ [filter]: value === chosen ? '' : value })}
          >
            <span class="clipped">{label}</span>
            <Bar value={amount} of={largest} />
            <span class="number">{count(amount)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
