import { BLANK, blankMarkers, markerFor, mergeSpans, type Span, unitAround } from '../masking/markers.js';
import { compileExceptions, compilePatterns } from '../patterns/user-patterns.js';
import { builtInRules, RULE_KINDS, SIGNS } from '../rules/built-in-rules.js';
import { thisAccount } from '../rules/home.js';
import { holdsAt, type Rule } from '../rules/rule.js';
import type { RedactorOptions } from '../types.js';
import { moveToSource, unescapeOnce } from './escapes.js';
import { type Block, createScanner } from './scanner.js';

/** A block with something still to mask. Spans count from its start, and split no marker or surrogate pair. */
export interface Find extends Block {
  readonly spans: Span[];
}

interface Found {
  /** The blocks that need masks, in order. Each can be masked on its own. */
  readonly finds: Find[];
  /** False if the text holds half of a surrogate pair. */
  readonly isWellFormed: boolean;
}

export type Finder = (text: string) => Found;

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

/**
 * What `search` finds in a view and in each layer under its escapes, as spans of the view. Every layer is searched,
 * since unescaping can hide as well as reveal: `C:\Users\tom` holds no tab.
 */
function inEveryLayer(view: string, search: (layer: string, isLast: boolean) => Span[], depth = 0): Span[] {
  const inner = depth < MOST_LAYERS ? unescapeOnce(view) : undefined;
  const spans = search(view, inner === undefined);
  const deeper = inner === undefined ? [] : inEveryLayer(inner, search, depth + 1);
  if (deeper.length === 0) return mergeSpans(spans);
  moveToSource(view, deeper);
  return mergeSpans(spans.concat(deeper));
}

function asOneBlock(text: string, view: string, found: Span[]): Find[] {
  const spans = found.length > 0 ? stillToMask(text, view, found) : found;
  return spans.length > 0 ? [{ start: 0, end: text.length, spans }] : [];
}

/** Makes the finder for the built-in rules and the user's own. */
export function createFinder(options: RedactorOptions): Finder {
  const patterns = compilePatterns(options.patterns);
  const isException = options.exceptions?.length ? compileExceptions(options.exceptions) : undefined;
  let showsSign = false;
  const watches = SIGNS.map(
    ({ pattern, ...where }): Rule => ({
      ...where,
      kinds: [],
      read(text, at) {
        showsSign ||= holdsAt(pattern, text, at);
        return at;
      },
    }),
  );
  const { names, home } = thisAccount();
  const scanner = createScanner([...builtInRules([...names, ...(options.userNames ?? [])], home), ...watches]);
  const markers = new Set([...RULE_KINDS, ...patterns.map(({ kind }) => kind)].map(markerFor));

  const withoutExceptions = (view: string, spans: Span[]): Span[] =>
    isException ? spans.filter(({ start, end }) => !isException(view.slice(start, end))) : spans;
  const byRules = (view: string, isLast: boolean): Span[] => withoutExceptions(view, scanner.whole(view, isLast));
  const byPatterns = (view: string): Span[] =>
    patterns.flatMap((pattern) => withoutExceptions(view, pattern.find(view)));

  const findByRules = (text: string, view: string): Found => {
    showsSign = false;
    const { blocks, isWellFormed } = scanner.blocks(view);
    const finds: Find[] = [];
    for (const { start, end, text: block, spans: plain } of blocks) {
      if (showsSign) break;
      const found = plain ? mergeSpans(withoutExceptions(block, plain)) : inEveryLayer(block, byRules);
      const spans = found.length > 0 ? stillToMask(text.slice(start, end), block, found) : found;
      if (spans.length > 0) finds.push({ start, end, spans });
    }
    return { finds: showsSign ? asOneBlock(text, view, inEveryLayer(view, byRules)) : finds, isWellFormed };
  };

  return (text) => {
    const view = blankMarkers(text, markers);
    const found = findByRules(text, view);
    if (patterns.length === 0) return found;
    // A user's pattern may match across any lines.
    const spans = mergeSpans(spansOf(found.finds).concat(inEveryLayer(view, byPatterns)));
    return { ...found, finds: asOneBlock(text, view, spans) };
  };
}
