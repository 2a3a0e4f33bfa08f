import { Buffer } from 'node:buffer';
import { type Automaton, ROW_BITS } from './automaton.js';

/** Calls `onLiteral` with the index and the end of each occurrence, by their ends. It must not search in turn. */
export type LiteralSearch = (text: string, onLiteral: (index: number, end: number) => void) => void;

const WINDOW = 8192;
/** Below this length, a native copy costs more to call than it saves. */
const SHORT_TEXT = 40;
const IS_BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;

/**
 * The search runs nearly twice as fast when V8 can treat its arrays as constants. For that they must belong to the
 * closure, since a bundler turns a module's own constants into variables, and the program must make only one search.
 */
export function createLiteralSearch(automaton: Automaton): LiteralSearch {
  const { columns, next, firstEnding, endings, longest } = automaton;
  const rowBits = ROW_BITS;
  /** An array is quicker to read than the characters of a string, so the text passes through here. */
  const window = new Uint16Array(WINDOW);
  const bytes = Buffer.from(window.buffer);
  /** For each half of the window, the end and the state of each hit, and then -1. */
  const firstHits = new Int32Array(2 * WINDOW + 1);
  const secondHits = new Int32Array(2 * WINDOW + 1);

  /** Copies as much of the text as fits, and returns how much. */
  function fill(text: string, offset: number): number {
    const length = Math.min(WINDOW, text.length - offset);
    if (length < SHORT_TEXT) {
      // V8 has so many kinds of string that looking the method up on `text` would cost more than all the rest.
      for (let at = 0; at < length; at++) window[at] = String.prototype.charCodeAt.call(text, offset + at);
    } else {
      bytes.write(text.slice(offset, offset + length), 'utf16le');
      if (IS_BIG_ENDIAN) bytes.swap16();
    }
    return length;
  }

  /** Each step waits for the one before, so two overlapping halves take hardly longer than one. */
  function walk(length: number): void {
    const half = Math.min(length, (length + longest) >> 1);
    const gap = length - half;
    let first = 0;
    let second = 0;
    let firstFilled = 0;
    let secondFilled = 0;
    for (let at = 0; at < half; at++) {
      first = next[(first << rowBits) | (columns[window[at] as number] as number)] as number;
      second = next[(second << rowBits) | (columns[window[(at + gap) | 0] as number] as number)] as number;
      if (first >= firstEnding) {
        firstHits[firstFilled++] = at + 1;
        firstHits[firstFilled++] = first;
      }
      if (second >= firstEnding && at + gap >= half) {
        secondHits[secondFilled++] = at + gap + 1;
        secondHits[secondFilled++] = second;
      }
    }
    firstHits[firstFilled] = -1;
    secondHits[secondFilled] = -1;
  }

  const halves = [firstHits, secondHits];
  return (text, onLiteral) => {
    for (let done = 0; done < text.length; ) {
      const offset = Math.max(0, done - longest);
      const length = fill(text, offset);
      walk(length);
      for (const hits of halves) {
        for (let hit = 0; hits[hit] !== -1; hit += 2) {
          const end = offset + (hits[hit] as number);
          if (end <= done) continue;
          for (const index of endings[(hits[hit + 1] as number) - firstEnding] as number[]) onLiteral(index, end);
        }
      }
      done = offset + length;
    }
  };
}
