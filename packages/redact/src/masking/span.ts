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
