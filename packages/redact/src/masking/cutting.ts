import { unitAround } from './markers.js';

/** Whether a text passes the send check. */
type IsClean = (text: string) => boolean;

/** How much of the next part is tried when choosing where this one ends. */
const LOOK_AHEAD = 512;
const RETREATS = [0, 1, 2, 4, 8, 16, 32, 64, 128];

/**
 * A cut can make a secret out of harmless text, as when `task-…` loses its first letters. This gives up a few more
 * characters, in growing steps, until what is kept is clean. The empty text always is.
 */
export function keepClean(take: (length: number) => string, most: number, isClean: IsClean): string {
  for (let retreat = 0; retreat < most; retreat = retreat * 2 || 1) {
    const kept = take(most - retreat);
    if (isClean(kept)) return kept;
  }
  return '';
}

/** Where to end the part that starts at `start`, preferably so that neither it nor the next one needs a mask. */
export function partEnd(text: string, start: number, length: number, isClean: IsClean): number {
  const target = start + Math.max(1, Math.floor(length));
  if (target >= text.length) return text.length;
  const ends = RETREATS.filter((retreat) => target - retreat > start)
    .map((retreat) => unitAround(text, target - retreat).start)
    .filter((end) => end > start);
  const endsClean = (end: number): boolean => isClean(text.slice(start, end));
  const startsClean = (end: number): boolean => isClean(text.slice(end, unitAround(text, end + LOOK_AHEAD).end));
  return (
    ends.find((end) => startsClean(end) && endsClean(end)) ??
    ends.find(endsClean) ??
    ends[0] ??
    unitAround(text, target).end
  );
}
