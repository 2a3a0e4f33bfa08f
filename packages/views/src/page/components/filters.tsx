import { useEffect, useRef } from 'preact/hooks';
import { changeFilters, type Place } from '../shell/place.js';

export interface Filter {
  readonly name: string;
  readonly label: string;
  /** Names the choice of no value. */
  readonly any?: string;
  /** Values with their labels. Without them the filter is a switch. */
  readonly options?: readonly (readonly [string, string])[];
}

interface FiltersProps {
  noun: string;
  filters: readonly Filter[];
  /** The value of `q` and of every filter. */
  query: Place;
}

export function Control({ filter: { name, label, options, any }, value }: { filter: Filter; value: string }) {
  if (!options) {
    return (
      <button type="button" aria-pressed={value !== ''} onClick={() => changeFilters({ [name]: value ? '' : 'true' })}>
        {label}
      </button>
    );
  }
  if (options.length < 2 && !value) return null;
  // A link may name a value that this source does not have (yet).
  const all = !value || options.some(([known]) => known === value) ? options : [...options, [value, value]];
  return (
    <select
      aria-label={label}
      class={value ? 'chosen' : undefined}
      value={value}
      onChange={({ currentTarget }) => changeFilters({ [name]: currentTarget.value })}
    >
      <option value="">{any ?? `Any ${label.toLowerCase()}`}</option>
      {all.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Whether a key is meant for the page, and not for the browser or for a field that is being typed in. */
export const isShortcut = ({ ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean =>
  !ctrlKey && !metaKey && !altKey && !(target instanceof Element && target.matches('input, select, textarea'));

/** A search box, which `/` focuses, and a control for each filter. */
export function Filters({ noun, filters, query }: FiltersProps) {
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focus = (event: KeyboardEvent): void => {
      if (event.key !== '/' || !isShortcut(event)) return;
      event.preventDefault();
      search.current?.focus();
    };
    addEventListener('keydown', focus);
    return () => removeEventListener('keydown', focus);
  }, []);

  const clear = (): void => {
    changeFilters(Object.fromEntries(Object.keys(query).map((name) => [name, ''])));
    search.current?.focus();
  };

  return (
    <div class="filters">
      <span class="search">
        <input
          ref={search}
          type="search"
          aria-label={`Search ${noun}`}
          aria-keyshortcuts="/"
          placeholder={`Search ${noun}`}
          value={query.q}
          onInput={({ currentTarget }) => changeFilters({ q: currentTarget.value })}
        />
        <kbd>/</kbd>
      </span>
      {filters.map((filter) => (
        <Control key={filter.name} filter={filter} value={query[filter.name] ?? ''} />
      ))}
      {Object.values(query).some(Boolean) && (
        <button type="button" class="quiet" onClick={clear}>
          Clear filters
        </button>
      )}
    </div>
  );
}
