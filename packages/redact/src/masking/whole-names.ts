import type { Find } from '../search/finder.js';
import { mergeSpans, type Span } from './markers.js';

const HOME = /[/\\](?:home|users|documents and settings)[/\\]+([^/\\]+)/i;
const MAX_NAME_LENGTH = 128;

/** The account whose home folder a path lies in: one name, or none. */
export function userNamesIn(path: string | undefined): string[] {
  return HOME.exec(path ?? '')?.slice(1) ?? [];
}

/**
 * A dashed folder name does not show where the account name ends. This extends its masks over the rest of a name
 * that is given, or that a home path in the same text spells out. It adds no mask, so the send check is unaffected.
 */
export function withWholeNames(text: string, finds: Find[], userNames: readonly string[]): Find[] {
  const isDashed = (offset: number, { kind, start }: Span): boolean =>
    kind === 'user' && text[offset + start - 1] === '-';
  if (!finds.some(({ start, spans }) => spans.some((span) => isDashed(start, span)))) return finds;

  const spelt = finds.flatMap(({ start, spans }) =>
    spans.flatMap((span) => (span.kind === 'user' ? text.slice(start + span.start, start + span.end) : [])),
  );
  const names = new Set([...userNames, ...spelt].map((name) => name.replace(/[^A-Za-z\d]/g, '-')));
  const lengths = [...new Set([...names].map(({ length }) => length))]
    .filter((length) => length <= MAX_NAME_LENGTH)
    .sort((a, b) => b - a);

  return finds.map((find) => {
    const spans = find.spans.map((span) => {
      if (!isDashed(find.start, span)) return span;
      const from = find.start + span.start;
      const length = lengths.find(
        (each) =>
          from + each <= find.end &&
          !/[A-Za-z\d]/.test(text.charAt(from + each)) &&
          names.has(text.slice(from, from + each)),
      );
      return { ...span, end: Math.max(span.end, span.start + (length ?? 0)) };
    });
    return { ...find, spans: mergeSpans(spans) };
  });
}
