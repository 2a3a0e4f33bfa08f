import { orUndefined } from '@touchstone/host';
import type { Span } from '../masking/markers.js';
import { type CodeRange, IN_RANGES } from './automaton.js';

const CONTROLS = String.raw`\0-\x08\x0e-\x1f`;
/** Control characters, and those that Unicode draws as nothing. */
const INVISIBLE = String.raw`${CONTROLS}\x7f\xa0\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb`;

const ESCAPE = new RegExp(
  [
    // Colour codes, with a real escape character or as source code spells it.
    String.raw`(?:\x1b\[|\x9b|\\{1,4}(?:e|033|x1[bB]|u001[bB])\[|\^\[\[)[\d;:?]{0,32}[A-Za-z]|\x1b\(B`,
    // A run of backslashes is taken whole: that undoes any depth of JSON in one step, and never backtracks.
    String.raw`\\+(?:[nrt"'/]|u[\da-fA-F]{4}|u\{[\da-fA-F]{1,5}\}|x[\da-fA-F]{2})?`,
    String.raw`%(?:[0-7][\da-fA-F]|[c-fC-F][\da-fA-F](?:%[89abAB][\da-fA-F]){1,3})`,
    String.raw`&(?:#\d{1,6}|#[xX][\da-fA-F]{1,5}|[A-Za-z]{2,14});`,
    `[${INVISIBLE}]`,
    String.raw`\udb40[\udc00-\uddef]`,
  ].join('|'),
  'y',
);

/** With `%&\^`, these hold the first character of every escape, and a few more. */
export const ESCAPE_RANGES: readonly CodeRange[] = [
  [0, 0x08],
  [0x0e, 0x1f],
  [0x7f, 0xad],
  [0x34f, 0x34f],
  [0x61c, 0x61c],
  [0x115f, 0x180f],
  [0x200b, 0x200f],
  [0x202a, 0x206f],
  [0x3164, 0x3164],
  [0xdb40, 0xdb40],
  [0xfe00, 0xfeff],
  [0xffa0, 0xfffb],
];

/** The characters that can start an escape, as literals for an automaton with those ranges. */
export const ESCAPE_STARTS: readonly string[] = [IN_RANGES, '%', '&', '\\', '^'];

const escaped = (code: number): string => `\\u${code.toString(16).padStart(4, '0')}`;

/**
 * One class is much quicker to look for than the whole pattern, provided that it has at most 16 ranges: beyond that,
 * V8 calls out of the compiled pattern for each character.
 */
const ESCAPE_START = new RegExp(
  String.raw`[%&\\^${ESCAPE_RANGES.map((range) => range.map(escaped).join('-')).join('')}]`,
  'g',
);

/** Whether an escape or an invisible character starts here. */
export function isEscapeAt(text: string, at: number): boolean {
  ESCAPE.lastIndex = at;
  return ESCAPE.test(text);
}

/** The next escape or invisible character, if there is one. */
function nextEscape(text: string, from: number): RegExpExecArray | null {
  ESCAPE_START.lastIndex = from;
  while (ESCAPE_START.test(text)) {
    ESCAPE.lastIndex = ESCAPE_START.lastIndex - 1;
    const match = ESCAPE.exec(text);
    if (match) return match;
  }
  return null;
}

const BACKSLASHED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '"': '"', "'": "'", '/': '/' };

const ENTITIES = new Map(
  Object.entries({
    ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', Tab: '\t', NewLine: '\n', num: '#' },
    ...{ sol: '/', bsol: '\\', colon: ':', semi: ';', equals: '=', commat: '@', period: '.', plus: '+' },
    ...{ lowbar: '_', hyphen: '-', dash: '-', percnt: '%', shy: '', zwj: '', zwnj: '', ZeroWidthSpace: '' },
  }),
);

function meaningOfBackslash(sequence: string): string {
  const rest = sequence.slice(sequence.lastIndexOf('\\') + 1);
  if (rest.length < 2) return BACKSLASHED[rest] ?? sequence;
  if (rest.includes('[')) return '';
  return String.fromCodePoint(Number.parseInt(rest.slice(rest[1] === '{' ? 2 : 1), 16));
}

function meaningOfPercent(sequence: string): string {
  if (sequence.length === 3) return String.fromCharCode(Number.parseInt(sequence.slice(1), 16));
  return orUndefined(() => decodeURIComponent(sequence)) ?? sequence;
}

function meaningOf(sequence: string): string {
  if (sequence[0] === '\\') return meaningOfBackslash(sequence);
  if (sequence[0] === '%') return meaningOfPercent(sequence);
  if (sequence[0] !== '&') return sequence === '\xa0' ? ' ' : '';
  if (sequence[1] !== '#') return ENTITIES.get(sequence.slice(1, -1)) ?? sequence;
  return String.fromCodePoint(Number(`0${sequence.slice(2, -1)}`));
}

/** Takes off one layer of escaping and drops what a reader cannot see. Gives `undefined` if there is none. */
export function unescapeOnce(text: string): string | undefined {
  let result = '';
  let parts: string[] = [];
  let copied = 0;
  for (let match = nextEscape(text, 0); match; match = nextEscape(text, match.index + match[0].length)) {
    const meaning = meaningOf(match[0]);
    if (meaning === match[0]) continue;
    parts.push(text.slice(copied, match.index), meaning);
    copied = match.index + match[0].length;
    // Joining as it goes keeps memory in proportion to the text, however many escapes there are.
    if (parts.length > 8192) {
      result += parts.join('');
      parts = [];
    }
  }
  return copied === 0 ? undefined : result + parts.join('') + text.slice(copied);
}

/** Moves sorted, disjoint spans of `unescapeOnce(text)` to their places in `text`. */
export function moveToSource(text: string, spans: readonly Span[]): void {
  let next = nextEscape(text, 0);
  let shift = 0;
  const locate = (offset: number, isEnd: boolean): number => {
    // An invisible character at either edge of a span is left outside it.
    for (; next && next.index - shift <= offset; next = nextEscape(text, next.index + next[0].length)) {
      const { length } = meaningOf(next[0]);
      if (next.index - shift === offset && (isEnd || length > 0)) break;
      shift += next[0].length - length;
    }
    return offset + shift;
  };
  for (const span of spans) {
    span.start = locate(span.start, false);
    span.end = locate(span.end, true);
  }
}
