const LOCALE = 'en-GB';
const whole = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
const dayAndMonth = new Intl.DateTimeFormat(LOCALE, { day: 'numeric', month: 'short', timeZone: 'UTC' });
const dateAndTime = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeStyle: 'short' });

/** Stands for a value that is not known. */
export const UNKNOWN = '–';

export const count = (value: number): string => whole.format(value);

/** `12.3K`, for axes. */
export const compact = (value: number): string => short.format(value);

export const plural = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

/** Like `toFixed`, but an exact tie goes to the even digit, as in Python: 81.25 gives `81.2`. */
export function fixed(value: number, digits: number): string {
  // In binary, the exact ties are the odd multiples of 2^-(digits + 1).
  const isTie = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  const rounded = isTie ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : value;
  return rounded.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
}

export const measure = (value: number | null, digits: number, unit = ''): string =>
  value === null ? UNKNOWN : fixed(value, digits) + unit;

/** Rounds down, so that 100% means all. */
export const percent = (part: number, all: number): string =>
  `${all > 0 ? Math.min(100, Math.floor((part * 100) / all)) : 0}%`;

export const dollars = (value: number): string => `$${value.toFixed(value > 0 && value < 0.1 ? 3 : 2)}`;

export function memory(megabytes: number | null): string {
  if (megabytes === null) return UNKNOWN;
  return megabytes < 1024 ? `${count(megabytes)} MB` : `${(megabytes / 1024).toFixed(1)} GB`;
}

/** The two largest units of a length of time. */
export function duration(exactSeconds: number): string {
  const seconds = Math.max(0, Math.round(exactSeconds));
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor((seconds % 3600) / 60)} min`;
}

function formatDate(format: Intl.DateTimeFormat, value: string | number): string {
  const date = new Date(value);
  return Number.isNaN(date.getTime()) ? UNKNOWN : format.format(date);
}

/** A calendar day, which has no time zone. */
export const day = (value: string): string => formatDate(dayAndMonth, value);

/** A moment, in the reader's time zone. */
export const moment = (value: string | number): string => formatDate(dateAndTime, value);

/** `misread-intent` as "Misread intent". */
export function words(name: string): string {
  const spaced = name.replace(/[-_](?!report$)/g, ' ');
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '|': '&#124;' };

/** Makes one line that renders as the text itself: no markup, link, image, HTML or new cell. */
export function markdownText(text: string): string {
  return (
    text
      .replace(/[\s\u0085]+/g, ' ')
      .trim()
      .replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD')
      // An underscore inside a word, as in Q4_K_M, is no markup.
      .replace(/[\\`*~$#@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu, '\\$&')
      // An interval keeps its bare brackets, as some viewers read escaped ones as a formula.
      .replace(/\[(?![+-]?\d\.\d\d, )|(?<=\])\(/g, '\\$&')
      .replace(/&(?=[#\w\\])|[<>|]/g, (character) => ENTITIES[character] ?? character)
  );
}

/** A table of texts. The columns for which `isFigure` holds are set flush right. */
export function markdownTable(
  header: readonly string[],
  rows: readonly (readonly string[])[],
  isFigure: (column: number) => boolean,
): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const rule = header.map((_, column) => (isFigure(column) ? '---:' : '---'));
  return [header.map(markdownText), rule, ...rows.map((row) => row.map(markdownText))].map(line).join('\n');
}

/** Cuts a text where its quotes start and end. Quotes that overlap or touch become one. */
export function markQuotes(text: string, quotes: readonly string[]): { text: string; quoted: boolean }[] {
  const ranges = quotes
    .map((quote) => [text.indexOf(quote), text.indexOf(quote) + quote.length] as const)
    .filter(([start, end]) => start >= 0 && end > start)
    .sort(([a], [b]) => a - b);
  const parts: { text: string; quoted: boolean }[] = [];
  let done = 0;
  for (const [start, end] of ranges) {
    const last = parts.at(-1);
    if (last && start <= done) last.text += text.slice(done, end);
    else parts.push({ text: text.slice(done, start), quoted: false }, { text: text.slice(start, end), quoted: true });
    done = Math.max(done, end);
  }
  return [...parts, { text: text.slice(done), quoted: false }].filter((part) => part.text !== '');
}
