import { Buffer } from 'node:buffer';
import type { Report, Rule } from './rules/rule.js';
import type { Span } from './span.js';

interface Anchor {
  readonly literal: string;
  readonly rule: Rule;
  readonly rank: number;
  /** The codes of its last characters, and the bits of a tail that have to equal them. */
  readonly tail: number;
  readonly tailMask: number;
}

/** Runs the rules over one view of a text. `unescaped` says that no layer of escaping is left to take off. */
export type Scanner = (text: string, unescaped: boolean) => Span[];

const KEY_LENGTH = 3;
const KEYS = 1 << (6 * KEY_LENGTH);

/** A tail holds the codes of this many characters, and ends in a key. */
const TAIL_LENGTH = 5;
const CASE_BIT = 32;

/** Six bits for each byte. The digits share one code, and so does all other punctuation. */
const FOLD = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code & 127).replace(/\d/, '0');
  return 'ABCDEFGHIJKLMNOPQRSTUVWXYZ0_-./@abcdefghijklmnopqrstuvwxyz:=~$ '.indexOf(character) & 63;
});

function tailOf(literal: string): Pick<Anchor, 'tail' | 'tailMask'> {
  let [tail, tailMask] = [0, 0];
  for (const character of literal.slice(-TAIL_LENGTH)) {
    tail = (tail << 6) | (FOLD[character.charCodeAt(0)] ?? 0);
    tailMask = (tailMask << 6) | (/[a-z]/i.test(character) ? 63 - CASE_BIT : 63);
  }
  return { tail: tail & tailMask, tailMask };
}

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
    // V8 has so many kinds of string that looking the method up on `text` would cost more than all the rest.
    if ((String.prototype.charCodeAt.call(text, at + index) | 32) !== (literal.charCodeAt(index) | 32)) return false;
  }
  return true;
}

/**
 * The hot loop, which all scanners share. It runs three times as fast when V8 can treat its arrays as constants, and
 * for that they must belong to a single closure: a bundler turns a module's own constants into variables.
 */
const FILTER = /* @__PURE__ */ (() => {
  const fold = FOLD;
  const keyMask = KEYS - 1;
  /** Bytes are quicker to read than the characters of a string, so the text passes through here. */
  const window = Buffer.alloc(8192);
  /** For each possible anchor in the window, the offset of its last character and its tail. */
  const hits = new Int32Array(2 * window.length);
  /** How far a key moves on in `hits`: 2 if an anchor ends in it. A miss is overwritten, which needs no branch. */
  const steps = new Uint8Array(KEYS);

  function findHits(length: number): number {
    let tail = 0;
    let filled = 0;
    for (let at = 0; at < length; at++) {
      tail = (tail << 6) | (fold[window[at] as number] as number);
      hits[filled] = at;
      hits[filled + 1] = tail;
      filled += steps[tail & keyMask] as number;
    }
    return filled;
  }
  return { window, hits, steps, findHits };
})();

/** Below this length, a native copy costs more to call than it saves. */
const SHORT_TEXT = 40;

/** Copies the low bytes of as much of the text as fits, and returns how many. */
function copyInto(window: Buffer, text: string, offset: number): number {
  const length = text.length - offset;
  if (length >= SHORT_TEXT) return window.write(text.slice(offset, offset + window.length), 'latin1');
  for (let at = 0; at < length; at++) window[at] = String.prototype.charCodeAt.call(text, offset + at);
  return length;
}

/**
 * Indexes every anchor by its last three characters. Clean text then costs one table look-up a character, however
 * many rules there are.
 */
export function createScanner(rules: readonly Rule[]): Scanner {
  const table = new Uint16Array(KEYS);
  const { window, hits, steps, findHits } = FILTER;
  const buckets: Anchor[][] = [[]];
  const anchors = rules.flatMap((rule, rank) =>
    rule.anchors.map((literal) => ({ literal, rule, rank, ...tailOf(literal) })),
  );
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
        steps[key] = 2;
      }
    }
  }

  return (text, unescaped) => {
    const spans: Span[] = [];
    let current = 0;
    const report: Report = (kind, start, end) => spans.push({ start, end, kind, rank: current });
    let floors: Map<Rule, number> | undefined;
    for (let done = 0; done < text.length; ) {
      // Windows overlap by the start of a tail.
      const offset = Math.max(0, done - (TAIL_LENGTH - 1));
      const length = copyInto(window, text, offset);
      const filled = findHits(length);
      for (let hit = 0; hit < filled; hit += 2) {
        const end = offset + (hits[hit] as number) + 1;
        const tail = hits[hit + 1] as number;
        if (end <= done) continue;
        for (const anchor of buckets[table[tail & (KEYS - 1)] as number] as Anchor[]) {
          if ((tail & anchor.tailMask) !== anchor.tail) continue;
          const { literal, rule, rank } = anchor;
          const at = end - literal.length;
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
      done = offset + length;
    }
    return spans;
  };
}
