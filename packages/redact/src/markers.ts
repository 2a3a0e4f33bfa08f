import type { Span } from './span.js';

/** Matches one marker. It has no flags, so it keeps no state: use `new RegExp(MASK_PATTERN, 'g')` to find them all. */
export const MASK_PATTERN = /\[(?:USER|EMAIL|REDACTED:[\w.-]{1,40})\]/;

/** What the rules see in place of each character of a marker, so that none of them matches its wording. */
export const BLANK = '¤';

const LONGEST_MARKER = 51;
const EVERY_MARKER = new RegExp(MASK_PATTERN, 'g');

/** Whether the text holds a marker. */
export function hasMask(text: string): boolean {
  return MASK_PATTERN.test(text);
}

/** The marker that stands for a value of this kind. */
export function markerFor(kind: string): string {
  if (kind === 'user') return '[USER]';
  return kind === 'email' ? '[EMAIL]' : `[REDACTED:${kind}]`;
}

/** Blanks the `known` markers, keeping every offset. Any other look-alike stays, and is searched like plain text. */
export function blankMarkers(text: string, known: ReadonlySet<string>): string {
  if (!hasMask(text)) return text;
  return text.replace(EVERY_MARKER, (marker) => (known.has(marker) ? BLANK.repeat(marker.length) : marker));
}

/** The marker or surrogate pair that a cut at `at` would split, or the empty range at `at` if there is none. */
export function unitAround(text: string, at: number): Pick<Span, 'start' | 'end'> {
  const from = Math.max(0, at - LONGEST_MARKER);
  const open = text.slice(from, at).lastIndexOf('[');
  if (open >= 0) {
    const start = from + open;
    const marker = MASK_PATTERN.exec(text.slice(start, start + LONGEST_MARKER));
    if (marker?.index === 0 && start + marker[0].length > at) return { start, end: start + marker[0].length };
  }
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? { start: at - 1, end: at + 1 } : { start: at, end: at };
}
