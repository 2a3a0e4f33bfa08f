import { termsOf } from '../derive/same-rule.js';
import { BREAK, CODE_SPAN, ITEM, importsOf, type Line, linesOf, type Section, sectionsOf } from './outline.js';
import { linesAround, markOf, type Span, spansOf } from './passage.js';
import type { Point } from './rule-line.js';

/** A file's new text, the part of it that is the rule, and the byte at which that ends. */
export interface Edit {
  readonly text: string;
  readonly written: string;
  readonly at: number;
  readonly end: number;
  readonly was?: string;
}

const newlineOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const bareTitle = (title: string): string => title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

function edit(before: string, written: string, after: string, was?: string): Edit {
  return { text: before + written + after, written, at: before.length, end: Buffer.byteLength(before + written), was };
}

/** Where some words stand in what the agent reads as prose, however they are spaced. */
export function proseSpans(text: string, words: string): Span[] {
  const lines = linesOf(text);
  const splitsWord = (at: number): boolean => at > 0 && /^\w\w$/.test(text.slice(at - 1, at + 1));
  return spansOf(text, markOf(words)).filter(({ from, to }) => {
    const touched = lines.filter((line) => line.to > from && line.from < to);
    const isProse = (touched.at(-1)?.to ?? 0) >= to && touched.every(({ isClosed }) => !isClosed);
    return isProse && !splitsWord(from) && !splitsWord(to);
  });
}

export function sectionUnder(sections: readonly Section[], heading: string): Section | undefined {
  return bareTitle(heading) ? sections.find(({ title }) => bareTitle(title) === bareTitle(heading)) : undefined;
}

/** The section that shares most words with a rule, if that is enough to go by. A heading's words count double. */
function bestFit(sections: readonly Section[], rule: string): Section | undefined {
  const wanted = [...termsOf(rule)];
  const shared = (text: string): number => {
    const terms = termsOf(text);
    return wanted.filter((term) => terms.has(term)).length;
  };
  const score = ({ title, lines }: Section): number =>
    2 * shared(title) + lines.reduce((most, line) => Math.max(most, line.isClosed ? 0 : shared(line.text)), 0);
  // The first heading, where there are more, is mostly the file's title.
  const scored = sections.slice(sections.length > 2 ? 2 : 1).map((section) => ({ section, score: score(section) }));
  return scored.filter((one) => one.score >= 3).sort((a, b) => b.score - a.score)[0]?.section;
}

/** Points as items that follow one with this indent, marker and gap. */
function asItems(
  points: readonly Point[],
  [, indent = '', like = '-', gap = ' ']: readonly string[],
  step = 1,
): string[] {
  let marker = like;
  return points.map((point) => {
    if (point.marker) return `${indent}${' '.repeat(marker.length)}${gap}${point.marker} ${point.text}`;
    marker = marker.replace(/\d+/, (number) => String(Number(number) + step));
    return `${indent}${marker}${gap}${point.text}`;
  });
}

/** Adds points after the last of these lines, in the style of their list, or else of the file's. */
function addAfter(text: string, lines: readonly Line[], points: readonly Point[], all: readonly Line[]): Edit {
  const newline = newlineOf(text);
  const itemsIn = (some: readonly Line[]): RegExpExecArray[] =>
    some
      .flatMap((line) => (line.isClosed || BREAK.test(line.text) ? [] : [ITEM.exec(line.text)]))
      .filter((one) => !!one);
  const isRuledOff = (line: Line, index: number): boolean =>
    !line.isClosed && BREAK.test(line.text) && (index !== 1 || !lines[0]?.text);
  const body = lines.slice(0, lines.findLastIndex((line, index) => line.text && !isRuledOff(line, index)) + 1);
  // The list that the lines end with, if they do.
  const prose = body.findLastIndex(
    (line, index) => /^\S/.test(line.text) && !ITEM.test(line.text) && (line.isClosed || !body[index - 1]?.text),
  );
  const list = body.slice(prose + 1);
  const items = itemsIn(list).filter(([, indent = ''], _, [first]) => indent.length <= (first?.[1]?.length ?? 0));
  const bullet = [...itemsIn(body), ...itemsIn(all)].find(([, , marker]) => marker?.length === 1)?.[2] ?? '-';
  const [previous, last] = [items.at(-2), items.at(-1)];
  const isLoose = previous && !list[list.findLastIndex((line) => line.text === last?.input) - 1]?.text;
  const written = asItems(points, last ?? ['', '', bullet], Number(previous?.[2] !== last?.[2])).join(newline);

  const isSpaced = all.some((line, index) => ITEM.test(line.text) && all[index - 1]?.text === '');
  const followsProse = !isSpaced && !body.at(-1)?.isClosed && /^[\p{L}\p{N}]/u.test(body.at(-1)?.text ?? '');
  const at = body.at(-1)?.to ?? Number(text.startsWith('\uFEFF'));
  const [head, tail] = [text.slice(0, at), text.slice(at)];
  const lead =
    body.length === 0 ? '' : (head.endsWith('\n') ? '' : newline) + ((last ? !isLoose : followsProse) ? '' : newline);
  return edit(head + lead, written, newline + (/^[ \t]*\S/.test(tail) ? newline : '') + tail);
}

/** Adds a rule under its heading, where it fits best, or at the end; but within `limit` bytes if it can be. */
export function addRule(text: string, points: readonly Point[], heading: string, limit = Infinity): Edit {
  const sections = sectionsOf(text);
  const all = sections.flatMap(({ lines }) => lines);
  const words = [heading, ...points.map((point) => point.text)].join(' ');
  const { lines } = sectionUnder(sections, heading) ?? bestFit(sections, words) ?? (sections.at(-1) as Section);
  const wanted = addAfter(text, lines, points, all);
  if (wanted.end <= limit) return wanted;
  // Near the top it also stays within the limit as the file grows.
  const top = sections.find((section) => section.lines.some((line) => line.text))?.lines ?? [];
  const matter = all[0]?.text === '---' ? top.findIndex((line) => !line.isClosed) : 0;
  const opening = top.slice(0, /^#/.test(top[0]?.text ?? '') ? 1 : matter);
  return [top, opening].map((some) => addAfter(text, some, points, all)).find(({ end }) => end <= limit) ?? wanted;
}

/** Rewrites a passage in the form that it has. Undefined if that would change what the rest of the file means. */
export function rewrite(text: string, span: Span, points: readonly Point[]): Edit | undefined {
  const around = linesAround(text, span);
  const [left, right] = [text.slice(around.from, span.from), text.slice(span.to, around.to)];
  const was = text.slice(span.from, span.to);
  const paragraph =
    text
      .slice(0, span.from)
      .split(/\n\s*\n|\n(?=\s*(?:[-*+]|\d+[.)])\s)/)
      .at(-1) ?? '';
  const isInMarkup = [paragraph, was].some((part) =>
    /`|<!--(?!.*-->)/.test(part.replace(/\s/g, ' ').replace(CODE_SPAN, '')),
  );
  if (isInMarkup || /^ {0,3}#{1,6}\s/m.test(left + was) || /[\\<@`]$/.test(left)) return undefined;

  const item = ITEM.exec(left + was);
  const [first, ...rest] = points as [Point, ...Point[]];
  const isWhole = left === (item?.[0] ?? '') && right.trim() === '';
  const more = item ? asItems(rest, item) : rest.map((point) => `${point.marker ?? '-'} ${point.text}`);
  const joined = isWhole ? [first.text, ...more].join(newlineOf(text)) : points.map((point) => point.text).join(' ');
  // A passage that was quoted without its full stop leaves that behind.
  const written = /^[.,;:!]/.test(right) ? joined.replace(/\.$/, '') : joined;
  const done = edit(text.slice(0, span.from), written, text.slice(span.to), was);
  return importsOf(done.text).join('\n') === importsOf(text).join('\n') ? done : undefined;
}
