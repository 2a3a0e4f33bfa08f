const MAX_ENTRIES = 32;

/** A copy of a list with one more entry, and without the oldest once it is full. */
export function appended<Entry>(list: readonly Entry[] | undefined, entry: Entry, limit = MAX_ENTRIES): Entry[] {
  return [...(list ?? []), entry].slice(-limit);
}
