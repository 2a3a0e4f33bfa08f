import type { Redacted, Redactor } from '@touchstone/redact';
import { type Block, placeOf, type Segment } from '../blocks/block.js';
import { defuse } from '../blocks/markup.js';
import { blockTokens, textTokens } from './budget.js';
import type { Source } from './source.js';

interface SelectOptions {
  /** Passages that share words with this text come first. */
  readonly about: string;
  readonly tokens: number;
  readonly redactor: Redactor;
}

interface Passage {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
  readonly score: number;
}

const MARKER_TOKENS = 9;
const RULE_WORDS = /\b(?:never|always|must|only|don'?t|do not|avoid|before|instead|without|should|important)\b/i;
// Scripts that are written without spaces are compared two characters at a time.
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}|[\p{L}\p{N}_]{3,}/gu;

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(WORD));
}

/** Shows a source, or the given segments of it. */
export function sourceBlock(source: Source, segments: readonly Segment[] = [source.text]): Block {
  const { kind, name, turn } = source;
  const place = placeOf(source);
  if (kind === 'instruction') {
    return { ...place, tag: 'instructions', attributes: { from: name, 'loaded-in-turn': turn || undefined }, segments };
  }
  if (kind === 'plan') return { ...place, tag: 'plan', attributes: { turn, approved: 'yes' }, segments };
  return { ...place, tag: 'person', attributes: { turn, via: name === 'prompt' ? undefined : name }, segments };
}

/** Cuts a text into lines, and long lines at a space, or failing that wherever the redactor allows. */
function* rangesOf(text: Redacted, longest: number, redactor: Redactor): Generator<[start: number, end: number]> {
  for (let start = 0; start < text.length; ) {
    const stretch = text.slice(start, start + longest);
    const length =
      stretch.indexOf('\n') + 1 || (stretch.length < longest ? stretch.length : stretch.lastIndexOf(' ') + 1);
    const end = length > 0 ? start + length : redactor.part(text, start, longest).end;
    if (text.slice(start, end).trim()) yield [start, end];
    start = end;
  }
}

function rankPassages(sources: readonly Source[], { about, tokens, redactor }: SelectOptions): Passage[] {
  const wanted = wordsOf(about);
  const uses = new Map<string, number>();
  const candidates = sources.flatMap((source) =>
    Array.from(rangesOf(source.text, Math.max(40, Math.min(400, tokens)), redactor), ([start, end]) => {
      const text = source.text.slice(start, end);
      const shared = [...wordsOf(text)].filter((word) => wanted.has(word));
      for (const word of shared) uses.set(word, (uses.get(word) ?? 0) + 1);
      return { source, start, end, shared, rule: RULE_WORDS.test(text) };
    }),
  );
  const latest = sources.findLast(({ kind }) => kind === 'prompt');
  return candidates
    .map(({ source, start, end, shared, rule }) => {
      const rarity = shared.reduce((sum, word) => sum + Math.log(1 + candidates.length / (uses.get(word) ?? 1)), 0);
      const relevance = rarity / Math.sqrt(end - start + 40);
      const opening = start < 400 && source.kind === 'prompt' ? (source === latest ? 3 : 0.5) : 0;
      return { source, start, end, score: relevance + opening + (rule ? 1.5 : 0) };
    })
    .sort((a, b) => b.score - a.score || b.source.position - a.source.position || a.start - b.start);
}

function excerpt(source: Source, passages: readonly Passage[], redactor: Redactor): Block {
  const { text } = source;
  const ranges: { start: number; end: number }[] = [];
  for (const { start, end } of passages.toSorted((a, b) => a.start - b.start)) {
    const last = ranges.at(-1);
    if (last && start - last.end < 4 && !text.slice(last.end, start).trim()) last.end = end;
    else ranges.push({ start, end });
  }
  const segments: Segment[] = [];
  let shown = 0;
  for (const range of ranges) {
    if (range.start > shown) segments.push(range.start - shown);
    const part = redactor.part(text, range.start, range.end - range.start);
    segments.push(part.text);
    shown = part.end;
  }
  if (shown < text.length) segments.push(text.length - shown);
  return sourceBlock(source, segments);
}

/** Shows sources whole if they fit, and otherwise the passages that read as rules or bear on the subject. */
export function selectSources(sources: readonly Source[], options: SelectOptions): Block[] {
  const whole = sources.map((source) => sourceBlock(source));
  if (whole.reduce((sum, block) => sum + blockTokens(block), 0) <= options.tokens) return whole;

  const chosen = new Map<Source, Passage[]>();
  let room = options.tokens;
  for (const passage of rankPassages(sources, options)) {
    if (room <= MARKER_TOKENS) break;
    const { source, start, end } = passage;
    const others = chosen.get(source);
    const frameTokens = others ? 0 : blockTokens(sourceBlock(source, [0, 0]));
    const cost = frameTokens + MARKER_TOKENS + textTokens(defuse(source.text.slice(start, end)));
    if (cost > room) continue;
    room -= cost;
    chosen.set(source, [...(others ?? []), passage]);
  }
  return sources.flatMap((source) => {
    const passages = chosen.get(source);
    return passages ? [excerpt(source, passages, options.redactor)] : [];
  });
}
