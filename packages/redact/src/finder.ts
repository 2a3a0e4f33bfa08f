import { type Block, blockAround } from './blocks.js';
import { moveToSource, nextEscape, unescapeOnce } from './escapes.js';
import { BLANK, blankMarkers, markerFor, unitAround } from './markers.js';
import { builtInRules, RULE_KINDS } from './rules/built-in-rules.js';
import { keyWatch } from './rules/private-key.js';
import { createScanner } from './scanner.js';
import { mergeSpans, type Span } from './span.js';
import type { RedactorOptions } from './types.js';
import { compileExceptions, compilePatterns } from './user-patterns.js';

/** A block with something still to mask. Spans count from its start, and split no marker or surrogate pair. */
export interface Find extends Block {
  readonly spans: Span[];
}

/** Finds the blocks that need masks, in order. Each can be masked on its own. */
export type Finder = (text: string) => Find[];

const MOST_LAYERS = 5;

/** The sorted, disjoint spans of all the blocks, counted from the start of the text. */
export function spansOf(finds: readonly Find[], offset = 0): Span[] {
  return finds.flatMap(({ start, spans }) =>
    spans.map((span) => ({ ...span, start: offset + start + span.start, end: offset + start + span.end })),
  );
}

/** Drops the spans that are masked already, and widens the rest to whole markers. */
function stillToMask(text: string, view: string, spans: Span[]): Span[] {
  const unmasked = spans.filter(({ start, end }) => {
    let at = start;
    while (at < end && view[at] === BLANK && text[at] !== BLANK) at++;
    return at < end;
  });
  for (const span of unmasked) {
    span.start = unitAround(text, span.start).start;
    span.end = unitAround(text, span.end).end;
  }
  return mergeSpans(unmasked);
}

/** The blocks that hold a span or an escape. The rest of the text needs no second look. */
function* suspectBlocks(view: string, spans: readonly Span[]): Generator<Block> {
  let escapeAt = -1;
  for (let from = 0, next = 0; ; ) {
    while ((spans[next]?.start ?? view.length) < from) next++;
    if (escapeAt < from) escapeAt = nextEscape(view, from)?.index ?? view.length;
    const at = Math.min(escapeAt, spans[next]?.start ?? view.length);
    if (at >= view.length) return;
    const block = blockAround(view, at);
    yield block;
    from = block.end;
  }
}

/** Makes the finder for the built-in rules and the user's own. */
export function createFinder(options: RedactorOptions): Finder {
  const patterns = compilePatterns(options.patterns);
  const isException = compileExceptions(options.exceptions);
  let holdsKey = false;
  const watch = keyWatch(() => {
    holdsKey = true;
  });
  const scan = createScanner([...builtInRules(options.userNames), watch]);
  const markers = new Set([...RULE_KINDS, ...patterns.map(({ kind }) => kind)].map(markerFor));

  // Every layer is searched, since unescaping can hide as well as reveal: `C:\Users\tom` holds no tab.
  const search = (view: string, layer = 0): Span[] => {
    const inner = layer < MOST_LAYERS ? unescapeOnce(view) : undefined;
    let spans = scan(view, inner === undefined);
    for (const pattern of patterns) spans = spans.concat(pattern.find(view));
    if (spans.length > 0) spans = spans.filter(({ start, end }) => !isException(view.slice(start, end)));
    const deeper = inner === undefined ? [] : search(inner, layer + 1);
    if (deeper.length === 0) return mergeSpans(spans);
    moveToSource(view, deeper);
    return mergeSpans(spans.concat(deeper));
  };

  const asOneBlock = (text: string, view: string): Find[] => {
    const found = search(view);
    const spans = found.length > 0 ? stillToMask(text, view, found) : found;
    return spans.length > 0 ? [{ start: 0, end: text.length, spans }] : [];
  };

  return (text) => {
    const view = blankMarkers(text, markers);
    // A user's pattern may match across any lines.
    if (patterns.length > 0 || !view.includes('\n')) return asOneBlock(text, view);
    holdsKey = false;
    const hints = scan(view, true);
    const finds: Find[] = [];
    for (const { start, end } of suspectBlocks(view, mergeSpans(hints))) {
      if (holdsKey) break;
      const block = view.slice(start, end);
      const spans = stillToMask(text.slice(start, end), block, search(block));
      if (spans.length > 0) finds.push({ start, end, spans });
    }
    return holdsKey ? asOneBlock(text, view) : finds;
  };
}
