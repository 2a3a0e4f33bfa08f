import type { Redacted, Redactor } from '@touchstone/redact';
import type { SessionEvent } from '@touchstone/transcripts';
import { type Block, type Place, placeOf, type Segment } from '../blocks/block.js';
import { rangesOf, segmentsAt, wordsOf } from '../blocks/excerpt.js';
import { defuse } from '../blocks/markup.js';
import { blockTokens, textTokens } from './budget.js';

/** Text that may set an expectation, kept whole with its position. A `rewind` takes such text back. A `question` is the agent's, and is never stored. */
export interface Source extends Place {
  readonly kind: 'prompt' | 'plan' | 'instruction' | 'rewind' | 'question';
  /** An instruction's file or command, a prompt's channel, or the key of the prompt that a rewind went back to. */
  readonly name: string;
  readonly text: Redacted;
}

export function toSource(event: SessionEvent, place: Place, empty: Redacted): Source | undefined {
  switch (event.kind) {
    case 'person':
      return event.text === '' ? undefined : { ...place, kind: 'prompt', name: event.channel, text: event.text };
    case 'plan':
      return { ...place, kind: 'plan', name: '', text: event.text };
    case 'instruction':
      return { ...place, kind: 'instruction', name: event.path, text: event.text };
    case 'notice':
      return event.rewoundTo ? { ...place, kind: 'rewind', name: event.rewoundTo, text: empty } : undefined;
    default:
      return undefined;
  }
}

/**
 * What bound the agent at a position: everything before it, less what a rewind took back and older versions of an
 * instruction file. `sources` must be in order.
 */
export function sourcesInForce(sources: readonly Source[], position: number): Source[] {
  let inForce: Source[] = [];
  for (const source of sources) {
    if (source.position >= position) break;
    if (source.kind === 'rewind') {
      const from = sources.find(({ key }) => key === source.name)?.position ?? source.position;
      inForce = inForce.filter((earlier) => earlier.kind === 'instruction' || earlier.position < from);
      continue;
    }
    if (source.kind === 'instruction') {
      const loaded = inForce.find(({ kind, name }) => kind === 'instruction' && name === source.name);
      if (loaded?.text === source.text) continue;
      inForce = inForce.filter((earlier) => earlier !== loaded);
    }
    inForce.push(source);
  }
  return inForce;
}

/** Drops repeated loads of the same instructions, keeping the first. */
export function distinctSources(sources: readonly Source[]): Source[] {
  const loaded = new Set<string>();
  return sources.filter(({ kind, text }) => {
    if (kind !== 'instruction') return kind !== 'rewind';
    return !loaded.has(text) && Boolean(loaded.add(text));
  });
}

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

/** Shows a source, or the given segments of it. */
export function sourceBlock(source: Source, segments: readonly Segment[] = [source.text]): Block {
  const { kind, name, turn } = source;
  const place = placeOf(source);
  if (kind === 'instruction') {
    return { ...place, tag: 'instructions', attributes: { from: name, 'loaded-in-turn': turn || undefined }, segments };
  }
  if (kind === 'question') return { ...place, tag: 'agent', attributes: { turn, asks: 'the person' }, segments };
  if (kind === 'plan') return { ...place, tag: 'plan', attributes: { turn, approved: 'yes' }, segments };
  return { ...place, tag: 'person', attributes: { turn, via: name === 'prompt' ? undefined : name }, segments };
}

function rankPassages(sources: readonly Source[], { about, tokens, redactor }: SelectOptions): Passage[] {
  const wanted = wordsOf(about);
  const uses = new Map<string, number>();
  const candidates = sources.flatMap((source) =>
    Array.from(rangesOf(source.text, Math.max(40, Math.min(400, tokens)), redactor), ({ start, end }) => {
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
    return passages ? [sourceBlock(source, segmentsAt(source.text, passages, 4, options.redactor))] : [];
  });
}
