import { endOf } from '../rules/rule.js';

/** A stretch of text to mask. Where spans overlap, the lowest `rank` names the kind. */
export interface Span {
  start: number;
  end: number;
  kind: string;
  rank: number;
}

/** Sorts spans and joins those that overlap. It reuses the objects that it is given. */
export function mergeSpans(spans: Span[]): Span[] {
  if (spans.length < 2) return spans;
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) {
      merged.push(span);
      continue;
    }
    last.end = Math.max(last.end, span.end);
    if (span.rank < last.rank) {
      last.kind = span.kind;
      last.rank = span.rank;
    }
  }
  return merged;
}

/** Matches one marker. It has no flags, so it keeps no state: use `new RegExp(MASK_PATTERN, 'g')` to find them all. */
export const MASK_PATTERN = /\[(?:USER|EMAIL|REDACTED:[\w.-]{1,40})\]/;

/** What the rules see in place of each character of a marker, so that none of them matches its wording. */
export const BLANK = '¤';

const LONGEST_MARKER = 51;
const MARKER_HERE = new RegExp(MASK_PATTERN, 'y');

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
  let view = '';
  let copied = 0;
  // Looking for one character is several times as quick as running the pattern along the text.
  for (let at = text.indexOf('['); at >= 0; at = text.indexOf('[', at + 1)) {
    const initial = String.prototype.charCodeAt.call(text, at + 1);
    if (initial < 65 || initial > 90) continue;
    const end = endOf(MARKER_HERE, text, at);
    if (end === at || !known.has(text.slice(at, end))) continue;
    view += text.slice(copied, at) + BLANK.repeat(end - at);
    copied = end;
  }
  return copied === 0 ? text : view + text.slice(copied);
}

/** The marker or surrogate pair that a cut at `at` would split, or the empty range at `at` if there is none. */
export function unitAround(text: string, at: number): Pick<Span, 'start' | 'end'> {
  const from = Math.max(0, at - LONGEST_MARKER);
  const open = text.slice(from, at).lastIndexOf('[');
  const end = open < 0 ? at : endOf(MARKER_HERE, text, from + open);
  if (end > at) return { start: from + open, end };
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? { start: at - 1, end: at + 1 } : { start: at, end: at };
}
