import { orUndefined } from '@touchstone/host';
import type { Span } from '../masking/markers.js';
import { PatternError, type RedactorOptions } from '../types.js';
import { patternCost } from './pattern-cost.js';

/** A user's pattern sees this many characters ahead at least, and twice as many at most, which keeps it linear. */
const WINDOW = 1024;
const LOOK_BEHIND = 256;
const MOST_WAYS = 20_000;

function compile(regex: string, label: string): RegExp {
  const source = regex.replace(/^\(\?i\)/, '');
  const flags = `${source === regex ? '' : 'i'}${/\\[pP]\{|\\u\{/.test(source) ? 'u' : ''}`;
  const pattern = orUndefined(() => new RegExp(source, flags));
  if (!pattern) throw new PatternError(`${label} is not a valid JavaScript regular expression; correct its syntax.`);
  const { shortest, ways } = patternCost(pattern, WINDOW);
  if (shortest === 0) {
    throw new PatternError(`${label} can match the empty string; make it require at least one character.`);
  }
  if (ways > MOST_WAYS) {
    throw new PatternError(
      `${label} could take too long, because its repeats or alternatives can match the same text; make them distinct, or give them small bounds such as {1,40}.`,
    );
  }
  return pattern;
}

/** A compiled pattern of the user's. */
interface UserPattern {
  readonly kind: string;
  find(text: string): Span[];
}

function finder(kind: string, { source, flags }: RegExp): UserPattern['find'] {
  const pattern = new RegExp(source, `${flags}gm`);
  return (text) => {
    const spans: Span[] = [];
    let next = 0;
    for (let from = 0; from < text.length; from = Math.max(next, from + WINDOW)) {
      const offset = Math.max(0, from - LOOK_BEHIND);
      const window = text.slice(offset, from + 2 * WINDOW);
      pattern.lastIndex = from - offset;
      for (let match = pattern.exec(window); match; match = pattern.exec(window)) {
        const start = offset + match.index;
        if (start >= from + WINDOW) break;
        next = start + Math.max(1, match[0].length);
        // A match that fills the window may go on, so the rest of its word goes with it.
        if (next === offset + window.length) next += text.slice(next).search(/[\s"'<]|$/);
        spans.push({ start, end: next, kind, rank: Number.POSITIVE_INFINITY });
        pattern.lastIndex = next - offset;
      }
    }
    return spans;
  };
}

/** Compiles the user's patterns, or throws a `PatternError`. Spaces in a name become dashes. */
export function compilePatterns(patterns: RedactorOptions['patterns'] = []): UserPattern[] {
  return patterns.map(({ name, regex }, index) => {
    const kind = name.trim().replace(/\s+/g, '-');
    if (!/^[A-Za-z\d][\w.-]{0,39}$/.test(kind)) {
      throw new PatternError(
        `Redaction pattern ${index + 1} has a name that cannot stand in a marker; use up to 40 letters, digits and dashes.`,
      );
    }
    return { kind, find: finder(kind, compile(regex, `The redaction pattern "${kind}"`)) };
  });
}

/** Compiles the user's exceptions into a test for values to leave alone, or throws a `PatternError`. */
export function compileExceptions(exceptions: readonly string[] = []): (value: string) => boolean {
  const patterns = exceptions.map((regex, index) => {
    const { source, flags } = compile(regex, `Redaction exception ${index + 1}`);
    return new RegExp(`^(?:${source})$`, flags);
  });
  return (value) => value.length <= 2 * WINDOW && patterns.some((pattern) => pattern.test(value));
}
