import { stemmer } from 'stemmer';
import { mix, SequenceIds } from './sequence-ids.js';
import { BROAD_WORDS, COMMON_WORDS, PHRASES, STOP_WORDS, SYNONYMS } from './vocabulary.js';

const COMMON_WEIGHT = 0.3;
const BROAD_WEIGHT = 0.6;
const NO_TERM = -1;
/** Chinese and Japanese have no spaces, so each pair of neighbouring characters serves as a word. */
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff]+/g;
const PHRASE = new RegExp(`\\b(?:${PHRASES.map(([pattern]) => `(${pattern})`).join('|')})\\b`, 'g');

const wordsIn = (list: string): string[] => list.match(/\w+/g) ?? [];
const pairsIn = (run: string): string => ` ${Array.from(run, (_, at) => run.slice(at, at + 2)).join(' ')} `;
const wordFor = (_phrase: string, ...groups: unknown[]): string => PHRASES[groups.findIndex(Boolean)]?.[1] ?? '';

/** 1 for each UTF-16 unit that can be part of a lower-case word. */
const IN_WORD = new Uint8Array(0x10000)
  .fill(1, 0x30, 0x3a)
  .fill(1, 0x61, 0x7b)
  .fill(1, 0xc0, 0x2000)
  .fill(1, 0x3040, 0xd800);

/**
 * Turns text into terms. A term is a number that stands for a word, with its inflections and synonyms. Weights are
 * fixed, since any learnt from the findings would shift as more came in.
 */
export class Terms {
  /** By term. */
  readonly weights: number[] = [];
  readonly #stopWords = new Set(wordsIn(STOP_WORDS));
  readonly #byStem = new Map<string, number>();
  readonly #words = new SequenceIds();
  readonly #byWord: number[] = [];
  /** By term, the latest text that held it. */
  readonly #lastSeen: number[] = [];
  #texts = 0;
  #letters = new Int32Array(0);

  constructor() {
    for (const word of wordsIn(COMMON_WORDS)) this.#ofStem(stemmer(word), COMMON_WEIGHT);
    for (const word of wordsIn(BROAD_WORDS)) this.#ofStem(stemmer(word), BROAD_WEIGHT);
    for (const words of SYNONYMS.split('\n').map(wordsIn)) {
      const term = this.#ofStem(stemmer(words[0] ?? ''), 1);
      for (const word of words) this.#byStem.set(stemmer(word), term);
    }
  }

  /** In order of first appearance, without repeats. */
  of(given: string): number[] {
    let text = given.toLowerCase();
    // Most texts hold neither, and a search costs far less than a replacement that finds nothing.
    if (PHRASE.test(text)) text = text.replace(PHRASE, wordFor);
    if (UNSPACED.test(text)) text = text.replace(UNSPACED, pairsIn);
    if (text.length > this.#letters.length) this.#letters = new Int32Array(text.length * 2);
    const letters = this.#letters;
    const stamp = ++this.#texts;
    const terms: number[] = [];
    for (let at = 0; at < text.length; at++) {
      let length = 0;
      let hash = 0;
      for (; at < text.length; at++) {
        const letter = text.charCodeAt(at);
        if (IN_WORD[letter] === 0) break;
        letters[length++] = letter;
        hash = mix(hash, letter);
      }
      if (length < 2) continue;
      const word = this.#words.of(letters, length, hash);
      if (word === this.#byWord.length) this.#byWord.push(this.#ofWord(text.slice(at - length, at)));
      const term = this.#byWord[word] as number;
      if (term === NO_TERM || this.#lastSeen[term] === stamp) continue;
      this.#lastSeen[term] = stamp;
      terms.push(term);
    }
    return terms;
  }

  #ofWord(word: string): number {
    return this.#stopWords.has(word) || /^\d+$/.test(word) ? NO_TERM : this.#ofStem(stemmer(word), 1);
  }

  #ofStem(stem: string, weight: number): number {
    let term = this.#byStem.get(stem);
    if (term === undefined) {
      term = this.weights.push(weight) - 1;
      this.#lastSeen.push(0);
      this.#byStem.set(stem, term);
    }
    return term;
  }
}
