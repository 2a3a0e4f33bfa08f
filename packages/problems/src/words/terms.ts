import { stemmer } from 'stemmer';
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

/** A lower-case word of at least two characters. */
const WORD = /[0-9a-z\u00c0-\u1fff\u3040-\ud7ff]{2,}/g;

/**
 * Turns text into terms. A term is a number that stands for a word, with its inflections and synonyms. Weights are
 * fixed, since any learnt from the findings would shift as more came in.
 */
export class Terms {
  /** By term. */
  readonly weights: number[] = [];
  readonly #stopWords = new Set(wordsIn(STOP_WORDS));
  readonly #byStem = new Map<string, number>();
  readonly #byWord = new Map<string, number>();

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
    const terms = new Set<number>();
    for (const word of text.match(WORD) ?? []) terms.add(this.#byWord.get(word) ?? this.#ofNewWord(word));
    terms.delete(NO_TERM);
    return [...terms];
  }

  #ofNewWord(word: string): number {
    const term = this.#stopWords.has(word) || /^\d+$/.test(word) ? NO_TERM : this.#ofStem(stemmer(word), 1);
    this.#byWord.set(word, term);
    return term;
  }

  #ofStem(stem: string, weight: number): number {
    let term = this.#byStem.get(stem);
    if (term === undefined) {
      term = this.weights.push(weight) - 1;
      this.#byStem.set(stem, term);
    }
    return term;
  }
}
