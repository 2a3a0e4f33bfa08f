import { useLayoutEffect, useState } from 'preact/hooks';

/** Filters and the open item. They live in the URL's fragment, so that a link or a reload brings them back. */
export type Place = Readonly<Record<string, string>>;

const readPlace = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** A link to `place`. Empty values are left out. */
export const linkTo = (place: Place): string =>
  `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

/** Changes the place without scrolling or adding to the history. An empty value removes its key. */
export function changePlace(changes: Place): void {
  const link = linkTo({ ...readPlace(), ...changes });
  history.replaceState(null, '', link === '#' ? location.pathname + location.search : link);
  dispatchEvent(new HashChangeEvent('hashchange'));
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
