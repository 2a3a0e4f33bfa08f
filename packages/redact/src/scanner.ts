import type { Report, Rule } from './rules/rule.js';
import type { Span } from './span.js';

interface Anchor {
  readonly literal: string;
  readonly rule: Rule;
  readonly rank: number;
}

/** Runs the rules over one view of a text. `unescaped` says that no layer of escaping is left to take off. */
export type Scanner = (text: string, unescaped: boolean) => Span[];

const KEY_LENGTH = 3;
const KEYS = 1 << (6 * KEY_LENGTH);

/** Six bits for each ASCII character. The digits share one code, and so does all other punctuation. */
const FOLD = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code).replace(/\d/, '0');
  return 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0_-./@:=~$ '.indexOf(character) + 1;
});

function keysOf(literal: string, anyCase = false): number[] {
  let keys = [0];
  for (const letter of literal.slice(-KEY_LENGTH)) {
    const forms = new Set(anyCase ? [letter.toLowerCase(), letter.toUpperCase()] : [letter]);
    keys = keys.flatMap((key) => [...forms].map((form) => (key << 6) | (FOLD[form.charCodeAt(0)] ?? 0)));
  }
  return keys;
}

function startsWithInAnyCase(text: string, literal: string, at: number): boolean {
  for (let index = 0; index < literal.length; index++) {
    if ((String.prototype.charCodeAt.call(text, at + index) | 32) !== (literal.charCodeAt(index) | 32)) return false;
  }
  return true;
}

/** Keeps the hot loop free of everything else. */
class Cursor {
  /** The offset just past the anchor that was found last. */
  end = 0;
  key = 0;

  /** Moves past the next possible anchor and returns its bucket, or 0 at the end of the text. */
  advance(text: string, table: Uint16Array): number {
    const [fold, length] = [FOLD, text.length];
    const keyMask = KEYS - 1;
    let { end, key } = this;
    let bucket = 0;
    while (bucket === 0 && end < length) {
      // V8 has so many kinds of string that looking the method up on `text` would cost more than all the rest.
      key = ((key << 6) | (fold[String.prototype.charCodeAt.call(text, end++) & 127] as number)) & keyMask;
      bucket = table[key] as number;
    }
    this.end = end;
    this.key = key;
    return bucket;
  }
}

/**
 * Indexes every anchor by its last three characters. Clean text then costs one table look-up a character, however
 * many rules there are.
 */
export function createScanner(rules: readonly Rule[]): Scanner {
  const table = new Uint16Array(KEYS);
  const buckets: Anchor[][] = [[]];
  const anchors = rules.flatMap((rule, rank) => rule.anchors.map((literal) => ({ literal, rule, rank })));
  for (const anchor of anchors) {
    // A short anchor fills every key that ends in it. Keys that shared a bucket go on sharing one.
    const grown = new Map<number, number>();
    const stride = 1 << (6 * Math.min(KEY_LENGTH, anchor.literal.length));
    for (const first of keysOf(anchor.literal, anchor.rule.anyCase)) {
      for (let key = first; key < KEYS; key += stride) {
        const old = table[key] ?? 0;
        const bucket = grown.get(old) ?? buckets.push([...(buckets[old] ?? []), anchor]) - 1;
        grown.set(old, bucket);
        table[key] = bucket;
      }
    }
  }

  return (text, unescaped) => {
    const spans: Span[] = [];
    let current = 0;
    const report: Report = (kind, start, end) => spans.push({ start, end, kind, rank: current });
    let floors: Map<Rule, number> | undefined;
    const cursor = new Cursor();
    for (let bucket = cursor.advance(text, table); bucket !== 0; bucket = cursor.advance(text, table)) {
      for (const { literal, rule, rank } of buckets[bucket] as Anchor[]) {
        const at = cursor.end - literal.length;
        if (at < 0 || !startsWithInAnyCase(text, literal, at) || (rule.unescapedOnly && !unescaped)) continue;
        const floor = floors?.get(rule) ?? 0;
        if (at < floor) continue;
        current = rank;
        const next = rule.read(text, at, report, floor);
        if (next <= at) continue;
        floors ??= new Map();
        floors.set(rule, next);
      }
    }
    return spans;
  };
}
