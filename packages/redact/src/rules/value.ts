import { BLANK } from '../masking/markers.js';
import { endOf, matchAt, TAG } from './rule.js';

/** The value of an assignment, header or flag, without its quotes. */
export interface Value {
  readonly start: number;
  /** The first characters, which are all that is judged. Markers are left out, so that they hide nothing. */
  readonly sample: string;
  readonly quoted: boolean;
  /** Finds the end. That may be far off, so a rule calls it only for a value that it then skips. */
  end(): number;
}

const SAMPLE = 100;
const OPENING_QUOTE = /(?:[bru@](?=["']))?(\\{0,7})("""|'''|["'`“‘])/y;
const CLOSING: Readonly<Record<string, string>> = { '“': '”', '‘': '’' };
const QUOTED_STOP = new RegExp(String.raw`["'\x60”’\r\n]|${TAG}`, 'g');
const BARE_STOP = new RegExp(
  [
    String.raw`[\s\x60\x1b“”‘’，。；]|["'](?![A-Za-z\d])|\\{1,8}(?:[nrt"']|u00|x1b)|${TAG}`,
    // The next field of a query, a connection string or a list.
    String.raw`[&;,](?:amp;)?[A-Za-z_][\w.-]{0,30}(?: \w{1,20}){0,2}=|,[A-Za-z_]{2,30}:|&(?:quot|apos|lt|gt|#\w{2,4});|&&|\)?\]\(`,
  ].join('|'),
  'g',
);
const TRAILING = '.,;:)]}\\';

function closingQuote(text: string, start: number, quote: string, escapes: number): number | undefined {
  QUOTED_STOP.lastIndex = start;
  for (let stop = QUOTED_STOP.exec(text); stop; stop = QUOTED_STOP.exec(text)) {
    if (/[<\r\n]/.test(stop[0])) break;
    if (stop[0] !== quote) continue;
    let backslashes = 0;
    while (text[stop.index - backslashes - 1] === '\\') backslashes++;
    // Each layer of JSON doubles the backslashes, so the opening quote tells a closing quote from an inner one.
    if (backslashes % (2 * escapes + 2) === escapes) return stop.index - escapes;
  }
  return undefined;
}

function bareLength(text: string, start: number): number {
  BARE_STOP.lastIndex = start;
  let end = BARE_STOP.exec(text)?.index ?? text.length;
  while (end > start && TRAILING.includes(text.charAt(end - 1))) end--;
  return end - start;
}

function unblank(value: string): string {
  return value.includes(BLANK) ? value.replaceAll(BLANK, '') : value;
}

const BLANKS = new RegExp(`${BLANK}{1,4096}`, 'y');

/** Reads the value that starts at `at`. A quote that its line does not close is read as if it were not there. */
export function readValue(text: string, at: number): Value {
  const opening = matchAt(OPENING_QUOTE, text, at);
  const start = at + (opening?.[0].length ?? 0);
  const first = endOf(BLANKS, text, start);
  if (opening) {
    const quote = opening[2]?.charAt(0) ?? '';
    // A typographic quote does not stop the search for the one before it, so that search is bounded instead.
    const within = quote in CLOSING ? text.slice(0, start + SAMPLE) : text;
    const end = closingQuote(within, start, CLOSING[quote] ?? quote, opening[1]?.length ?? 0);
    if (end !== undefined) {
      return { start, sample: unblank(text.slice(first, Math.min(end, first + SAMPLE))), quoted: true, end: () => end };
    }
  }
  const ahead = text.slice(first, first + SAMPLE);
  const sample = unblank(ahead.slice(0, bareLength(ahead, 0)));
  return { start, sample, quoted: false, end: () => start + bareLength(text, start) };
}
