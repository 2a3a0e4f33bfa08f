import { useLayoutEffect, useState } from 'preact/hooks';

/** The tab, filters, search, page and open item. They live in the URL's fragment, for links, reloads and Back. */
export type Place = Readonly<Record<string, string>>;

/** For the rows of a list, which is drawn again when the place changes. Elsewhere, use `usePlace`. */
export const readPlace = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** A link to `place`. Empty values are left out. */
export const linkTo = (place: Place): string =>
  `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

/** Changes the place without scrolling, as one step for Back unless it is to `replace`. An empty value removes its key. */
export function changePlace(changes: Place, { replace = false } = {}): void {
  const [from, to] = [linkTo(readPlace()), linkTo({ ...readPlace(), ...changes })];
  if (from === to) return;
  history[replace ? 'replaceState' : 'pushState'](null, '', to === '#' ? location.pathname + location.search : to);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Changes a filter or the search, which takes every list back to its first page. Typing on is not a further step. */
export function changeFilters(changes: Place): void {
  const typingOn = Boolean(changes.q && readPlace().q);
  changePlace({ ...changes, before: '', page: '' }, { replace: typingOn });
}

export function usePlace(): Place {
  const [place, setPlace] = useState(readPlace);
  useLayoutEffect(() => {
    const update = (): void => setPlace(readPlace());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return place;
}
