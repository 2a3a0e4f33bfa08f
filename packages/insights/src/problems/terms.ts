import { stemmer } from 'stemmer';
import { BROAD_WORDS, COMMON_WORDS, PHRASES, STOP_WORDS, SYNONYMS } from './vocabulary.js';

/** A word, with its inflections and synonyms. */
export interface Term {
  readonly id: number;
  readonly weight: number;
}

const COMMON_WEIGHT = 0.3;
const BROAD_WEIGHT = 0.6;
/** Chinese and Japanese have no spaces, so each pair of neighbouring characters serves as a word. */
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff]+/g;
const WORD = /[a-z\d\u00c0-\u1fff\u3040-\ud7ff]+/g;
const PHRASE = new RegExp(`\\b(?:${PHRASES.map(([pattern]) => `(${pattern})`).join('|')})\\b`, 'g');

const wordsIn = (text: string): string[] => text.match(WORD) ?? [];
const pairsIn = (run: string): string => ` ${Array.from(run, (_, at) => run.slice(at, at + 2)).join(' ')} `;
const wordFor = (_phrase: string, ...groups: unknown[]): string => PHRASES[groups.findIndex(Boolean)]?.[1] ?? '';

/** Turns text into terms. Weights are fixed, since any learnt from the findings would shift as more came in. */
export class Terms {
  readonly #byWord = new Map<string, Term | null>(wordsIn(STOP_WORDS).map((word) => [word, null]));
  readonly #byStem = new Map<string, Term>();

  constructor() {
    for (const word of wordsIn(COMMON_WORDS)) this.#ofStem(stemmer(word), COMMON_WEIGHT);
    for (const word of wordsIn(BROAD_WORDS)) this.#ofStem(stemmer(word), BROAD_WEIGHT);
    for (const words of SYNONYMS.split('\n').map(wordsIn)) {
      const term = this.#ofStem(stemmer(words[0] ?? ''), 1);
      for (const word of words) this.#byStem.set(stemmer(word), term);
    }
  }

  /** In order of appearance, with repeats. */
  of(text: string): Term[] {
    const terms: Term[] = [];
    for (const word of wordsIn(text.toLowerCase().replace(PHRASE, wordFor).replace(UNSPACED, pairsIn))) {
      let term = this.#byWord.get(word);
      if (term === undefined) {
        term = word.length < 2 || /^\d+$/.test(word) ? null : this.#ofStem(stemmer(word), 1);
        this.#byWord.set(word, term);
      }
      if (term) terms.push(term);
    }
    return terms;
  }

  #ofStem(stem: string, weight: number): Term {
    const term = this.#byStem.get(stem) ?? { id: this.#byStem.size, weight };
    this.#byStem.set(stem, term);
    return term;
  }
}
