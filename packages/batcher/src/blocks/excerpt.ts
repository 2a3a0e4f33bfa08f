import type { Redacted, Redactor } from '@touchstone/redact';
import type { Segment } from './block.js';
import type { Keep } from './evidence.js';

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** A cut that saves less than this is not worth its marker. */
export const SMALLEST_CUT = 40;
const LONGEST_PIECE = 200;
const MOST_SPOKEN_CHARACTERS = 8000;

// Scripts that are written without spaces are compared two characters at a time.
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}|[\p{L}\p{N}_]{3,}/gu;
/** Such a word names one thing, where a plain word may be met anywhere. */
const NAME = /[\d_]|\p{Ll}\p{Lu}/u;
const FAILURE =
  /(?<![\w./-])(?:FAIL\w*|ERROR|FATAL|[Ff]ail(?:ed|ing|ures?)|[Pp]anic|[Ff]atal|Traceback|not ok|\w*(?:Error|Exception):|error(?=[:[ ]))(?![\w/-])|[✗✘×]|^\s*\S+\.\w+:\d+:/;
const NO_FAILURE = /\b(?:0|no) (?:fail|error)|^\s*(?:ok|PASS|--- PASS|=== RUN|[✓✔])/i;

export function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(WORD));
}

/** The words of something said, as they are spelt. */
export function termsOf(text: string): Set<string> {
  return new Set(text.slice(0, MOST_SPOKEN_CHARACTERS).match(WORD));
}

/** Cuts a text into lines, and long lines at a space, or failing that wherever the redactor allows. */
export function* rangesOf(text: Redacted, longest: number, redactor: Redactor): Generator<Range> {
  for (let start = 0; start < text.length; ) {
    const stretch = text.slice(start, start + longest);
    const length =
      stretch.indexOf('\n') + 1 || (stretch.length < longest ? stretch.length : stretch.lastIndexOf(' ') + 1);
    const end = length > 0 ? start + length : redactor.part(text, start, longest).end;
    if (text.slice(start, end).trim()) yield { start, end };
    start = end;
  }
}

/** Shows some ranges of a text, with the count of what lies between them. A gap under `gap` characters is shown too. */
export function segmentsAt(text: Redacted, ranges: readonly Range[], gap: number, redactor: Redactor): Segment[] {
  const joined: { start: number; end: number }[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start - last.end < gap) last.end = Math.max(end, last.end);
    else if (end > start) joined.push({ start, end });
  }
  const segments: Segment[] = [];
  let shown = 0;
  for (const { start, end } of joined) {
    if (start > shown) segments.push(start - shown);
    const part = redactor.part(text, start, end - start);
    segments.push(part.text);
    shown = part.end;
  }
  return shown < text.length ? [...segments, text.length - shown] : segments;
}

/** Keeps the ends of a text, with the count of what lay between them. */
export function shorten(text: Redacted, keep: Keep, redactor: Redactor): Segment[] {
  const kept = keep.head + keep.tail;
  if (text.length === 0) return [];
  if (kept === 0) return [text.length];
  if (text.length <= kept + SMALLEST_CUT) return [text];
  const { head, omitted, tail } = redactor.cut(text, keep);
  return [head, omitted, tail].filter((segment) => segment !== '' && segment !== 0);
}

interface Line extends Range {
  readonly text: string;
}

function linesOf(text: Redacted, redactor: Redactor): Line[] {
  return Array.from(rangesOf(text, LONGEST_PIECE, redactor), (range) => ({
    ...range,
    text: text.slice(range.start, range.end),
  }));
}

interface Scored {
  readonly line: Line;
  readonly score: number;
}

/** What a line scores for sharing one rare word, a name that many lines share, and a rare name or two rare words. */
const [RARE_WORD, ANY_NAME, RARE_NAME] = [0.19, 0.6, 0.79];

/** The lines that share names and rare words with what was said. The closest come first. */
function spokenOf(lines: readonly Line[], said: readonly ReadonlySet<string>[]): Scored[] {
  const uses = new Map<string, number>();
  const shared = lines.map(({ text }) => {
    const terms = [...new Set(text.match(WORD))].filter((term) => said.some((words) => words.has(term)));
    for (const term of terms) uses.set(term, (uses.get(term) ?? 0) + 1);
    return terms;
  });
  const worth = (term: string): number =>
    (NAME.test(term) ? 0.6 : 0) + (NAME.test(term) || term.length > 4 ? 0.4 : 0.1) / (uses.get(term) ?? 1);
  return lines
    .map((line, index) => ({ line, score: shared[index]?.reduce((sum, term) => sum + worth(term), 0) ?? 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}

const scoring = (scored: readonly Scored[], least: number): Line[] =>
  scored.flatMap(({ line, score }) => (score >= least ? line : []));

/** The lines of a text that bear most on some words. */
export function linesAbout(text: Redacted, words: string, redactor: Redactor): string[] {
  return scoring(spokenOf(linesOf(text, redactor), [termsOf(words)]), RARE_WORD).map((line) => line.text.trim());
}

/**
 * Keeps what is evidence in a text: its ends, the lines that report a failure, and those that are spoken of in `said`.
 * Of lines that differ only in their numbers, each of those keeps two.
 */
export function excerpt(
  text: Redacted,
  keep: Keep,
  said: readonly ReadonlySet<string>[],
  redactor: Redactor,
): Segment[] {
  const { head, tail, failures = 0, whole = 0 } = keep;
  const spoken = said.length > 0 ? (keep.spoken ?? 0) : 0;
  if (failures + spoken === 0 || (head > 0 && text.length <= head + tail + SMALLEST_CUT))
    return shorten(text, keep, redactor);
  const lines = linesOf(text, redactor);
  const mayBeWhole = text.length <= whole;
  const scored = spoken > 0 || mayBeWhole ? spokenOf(lines, said) : [];
  if (mayBeWhole && scoring(scored, ANY_NAME).length > 0) return [text];

  const kept = new Set<Line>();
  const take = (wanted: readonly Line[], characters: number): void => {
    const shapes = new Map<string, number>();
    let room = characters;
    for (const line of wanted) {
      if (room <= 0) return;
      const shape = line.text.replace(/\d+/g, '0').trim();
      const seen = shapes.get(shape) ?? 0;
      if (seen >= 2) continue;
      shapes.set(shape, seen + 1);
      kept.add(line);
      room -= line.text.length;
    }
  };
  take(lines.toReversed(), tail);
  take(lines, head);
  const others = (some: readonly Line[]): Line[] => some.filter((line) => !kept.has(line));
  const failing = failures > 0 ? lines.filter((line) => FAILURE.test(line.text) && !NO_FAILURE.test(line.text)) : [];
  take(others(failing), failures);
  take(others(scoring(scored, RARE_NAME)), spoken);
  return segmentsAt(text, [...kept], SMALLEST_CUT, redactor);
}
