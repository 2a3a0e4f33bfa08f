import { moveToSource, unescapeOnce } from './escapes.js';
import { BLANK, blankMarkers, markerFor, unitAround } from './markers.js';
import { builtInRules, RULE_KINDS } from './rules/built-in-rules.js';
import { createScanner } from './scanner.js';
import { mergeSpans, type Span } from './span.js';
import type { RedactorOptions } from './types.js';
import { compileExceptions, compilePatterns } from './user-patterns.js';

/** Finds what is still to be masked, as sorted, disjoint spans that split no marker and no surrogate pair. */
export type Finder = (text: string) => Span[];

const MOST_LAYERS = 5;

/** Makes the finder for the built-in rules and the user's own. */
export function createFinder(options: RedactorOptions): Finder {
  const patterns = compilePatterns(options.patterns);
  const isException = compileExceptions(options.exceptions);
  const scan = createScanner(builtInRules(options.userNames));
  const markers = new Set([...RULE_KINDS, ...patterns.map(({ kind }) => kind)].map(markerFor));

  // Every layer is searched, since unescaping can hide as well as reveal: `C:\Users\tom` holds no tab.
  const search = (view: string, layer: number): Span[] => {
    const inner = layer < MOST_LAYERS ? unescapeOnce(view) : undefined;
    let spans = scan(view, inner === undefined);
    for (const pattern of patterns) spans = spans.concat(pattern.find(view));
    if (spans.length > 0) spans = spans.filter(({ start, end }) => !isException(view.slice(start, end)));
    const deeper = inner === undefined ? [] : search(inner, layer + 1);
    if (deeper.length === 0) return mergeSpans(spans);
    moveToSource(view, deeper);
    return mergeSpans(spans.concat(deeper));
  };

  return (text) => {
    const view = blankMarkers(text, markers);
    const spans = search(view, 0);
    if (spans.length === 0) return spans;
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
  };
}
