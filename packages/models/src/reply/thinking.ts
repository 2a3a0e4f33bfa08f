import { parseJson } from './reply-text.js';

interface Markers {
  readonly open: RegExp;
  readonly close: RegExp;
  /** What ends thoughts that the chat template opened, so that the reply has no opening marker. */
  readonly lone?: RegExp;
  /** Ordinary words, which mark thoughts only at the start of a reply and with their closing words. */
  readonly words?: boolean;
  /** A prompt may ask for this tag, so it is taken for thoughts only around a judge's JSON. */
  readonly askable?: boolean;
}

const pair = (open: RegExp, close: RegExp): Markers => ({ open, close, lone: close });

const HARMONY_FINAL =
  /(?:<\|end\|>\s?)?(?:<\|start\|>assistant\s?)?<\|channel\|>final\s?(?:<\|constrain\|>\s?)?\w{0,20}<\|message\|>/;

const MARKERS: readonly Markers[] = [
  // Qwen, DeepSeek, GLM, Kimi K2 and many more. Seed, MiniMax M3 and others qualify the name.
  pair(/<(?:\w{1,12}[:_])?think(?::\w{1,16})?>/, /<\/(?:\w{1,12}[:_])?think(?::\w{1,16})?>/),
  pair(/<thinking>/, /<\/thinking>/),
  pair(/<thought>/, /<\/thought>/),
  { ...pair(/<reasoning>/, /<\/reasoning>/), askable: true },
  // Gemma
  pair(/<\|channel>(?:thought)?/, /<channel\|>/),
  // gpt-oss, with its special tokens and with them stripped
  {
    open: /(?:<\|start\|>assistant\s?)?<\|channel\|>(?:analysis|commentary)(?:<\|message\|>)?/,
    close: new RegExp(String.raw`${HARMONY_FINAL.source}|<\|end\|>(?!\s?<\|(?:start|channel)\|>)`),
    lone: HARMONY_FINAL,
  },
  { open: /analysis/, close: /assistantfinal/, words: true },
  // Muse
  pair(
    /(?:<\|start\|>assistant )?to=self<\|message\|>/,
    /(?:<\|eom\|>)?(?:<\|start\|>assistant )?to=user<\|message\|>/,
  ),
  // Mistral and Magistral
  pair(/\[THINK\]/, /\[\/THINK\]/),
  // Kimi VL and K3
  pair(/◁think▷/, /◁\/think▷/),
  pair(/<\|open\|> ?think ?<\|sep\|>/, /<\|close\|> ?think ?<\|sep\|>/),
  // Command
  pair(/<\|START_THINKING\|>/, /<\|END_THINKING\|>/),
  // Apertus
  pair(/<\|inner_prefix\|>/, /<\|inner_suffix\|>/),
  // OpenThinker
  pair(/<\|begin_of_thought\|>/, /<\|end_of_thought\|>/),
  // Apriel
  { ...pair(/Here are my reasoning steps:/, /\[BEGIN FINAL RESPONSE\]/), words: true },
  // Granite 3.2
  { open: /Here(?: is|'s) my thought process:/, close: /Here(?: is|'s) my response:/, words: true },
];

/** Special tokens that some of these models put around the answer itself. */
const ANSWER_START = /^\s*(?:<\|(?:START_(?:RESPONSE|TEXT)|begin_of_solution)\|>|<\|open\|> ?response ?<\|sep\|>)/;
const ANSWER_END =
  /(?:<\|(?:END_(?:RESPONSE|TEXT)|end_of_solution|return|end|eot)\|>|<turn\|>|\[END FINAL RESPONSE\](?:\s?<\|end\|>)?|(?:<\|close\|> ?\w{1,8} ?<\|sep\|>){1,2})$/;
/** Granite 3.3 */
const RESPONSE_ELEMENT = /^<response>(.*)<\/response>$/s;

const anyOf = (patterns: readonly (RegExp | undefined)[]): string =>
  patterns.flatMap((pattern) => pattern?.source ?? []).join('|');
const atStart = (pattern: RegExp, text: string): string | undefined =>
  new RegExp(`^\\s*(?:${pattern.source})`, 'i').exec(text)?.[0];

const LONE_CLOSING = anyOf(MARKERS.map(({ lone, askable }) => (askable ? undefined : lone)));
const OPENING = anyOf(MARKERS.map(({ open, words }) => (words ? undefined : open)));

/** The source of a pattern for every marker, with the groups `opening` and `closing`. */
export const THINKING_MARKER: string = `(?<opening>${OPENING})|(?<closing>${anyOf(MARKERS.map(({ lone }) => lone))})`;

function inQuotes(text: string, start: number, end: number): boolean {
  return /^(?:`.|""|''|“”|„“|«»|\(\)|\*\*)$/s.test(text.charAt(start - 1) + text.charAt(end));
}

/** Whether a marker is only spoken of: it stands in quotes, or as a word within a sentence. */
export function isMention(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 8), start);
  return inQuotes(text, start, end) || /[^\s.!?}\]>`] {1,2}["'“(]?$/.test(before);
}

/** Where the thoughts end that `opening` began just before `from`, and where what follows them starts. */
export function endOfThoughts(text: string, opening: string, from: number): [number, number] | undefined {
  const markers = MARKERS.find(({ open }) => atStart(open, opening));
  if (!markers) return undefined;
  const closing = new RegExp(markers.close, 'gi');
  closing.lastIndex = from;
  for (const { index, 0: marker } of text.matchAll(closing)) {
    if (!inQuotes(text, index, index + marker.length)) return [index, index + marker.length];
  }
  return undefined;
}

/** The thoughts that a marker opens at the start of `content`, and the rest. Unclosed ones take all of it. */
export function openedThoughts(content: string): [string, string] | undefined {
  for (const { open, words, askable } of MARKERS) {
    const opening = askable ? undefined : atStart(open, content);
    if (!opening) continue;
    const rest = content.slice(opening.length);
    const end = endOfThoughts(rest, opening, 0);
    const thoughts = rest.slice(0, end?.[0]);
    // As in "<think> is a tag" and "<think> and </think> are tags".
    if (end ? /^ (?:and|or|…|\.{3}) $/.test(thoughts) : words || /^ \p{Ll}/u.test(rest)) return undefined;
    return [thoughts, end ? rest.slice(end[1]) : ''];
  }
  return undefined;
}

/** The thoughts before a closing marker that nothing opened, unless it is mentioned or stands in code. */
function unopenedThoughts(content: string): [string, string] | undefined {
  const tokens = new RegExp(`(?<fence>\`{3,})|(?<opening>${OPENING})|${LONE_CLOSING}`, 'g');
  let fenced = false;
  for (const { index, 0: marker, groups } of content.matchAll(tokens)) {
    const end = index + marker.length;
    if (groups?.fence) fenced = !fenced;
    else if (fenced || inQuotes(content, index, end)) continue;
    else if (groups?.opening) return undefined;
    else if (!isMention(content, index, end)) {
      return parseJson(content) === undefined ? [content.slice(0, index), content.slice(end)] : undefined;
    }
  }
  return undefined;
}

/** Separates leading inline reasoning from the answer, which starts at `start`. Later markers are plain text. */
export function splitThinking(content: string): { thinking: string; text: string; start: number } {
  const split = openedThoughts(content) ?? unopenedThoughts(content);
  if (!split && !ANSWER_START.test(content)) return { thinking: '', text: content, start: content.search(/\S|$/) };
  const [thinking, rest] = split ?? ['', content];
  const answer = rest.replace(ANSWER_START, '').trimStart();
  const bare = answer.trimEnd().replace(ANSWER_END, '').replace(RESPONSE_ELEMENT, '$1');
  const text = bare === answer.trimEnd() ? answer : bare.trim();
  return { thinking: thinking.trim(), text, start: content.length - answer.length };
}
