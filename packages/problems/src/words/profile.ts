import type { Dimension } from '@touchstone/judge';
import type { Culprit } from './culprit.js';

/** Pairs of numbers, laid flat: a term or a path, and the square of its weight. */
export type Bag = readonly number[];

/** Stands for a key that a finding does not have. */
export const NO_KEY = -1;

/** The command at fault, with its key and the terms by which an account would name it. */
export interface KeyedCulprit extends Culprit {
  readonly key: number;
  readonly terms: readonly number[];
}

/**
 * What a finding is compared by. Text is held as keys: small integers that are equal where the texts are, among the
 * profiles of one `Profiler`.
 */
export interface Profile {
  readonly dimension: Dimension;
  readonly secondary: readonly Dimension[];
  /**
   * Many profiles share this array, and this one has the triples from `start` to `end`. Each is a term, its weight in
   * a unit vector, and its weight in one without the rule, since one generic rule can be given for any number of
   * causes. The terms of the cause, the title and the rule come before those of the account.
   */
  readonly vector: Float64Array;
  readonly start: number;
  readonly end: number;
  readonly culprit: KeyedCulprit | undefined;
  /** Files and folders that the title or the rule names, and the file that was acted on. */
  readonly paths: readonly number[];
  readonly title: number;
  readonly fix: number;
  /** The terms of the cited rule and of the cause, each as one key. */
  readonly cited: number;
  readonly cause: number;
  /** The cause, for comparing it with one in other words. */
  readonly causeTerms: Bag;
  /** The rule that a constraint violation cites. A path in it is one light term, as many rules may be about one file. */
  readonly ruleTerms: Bag;
}

const KINDS = { term: 0, text: 1, cause: 2, cited: 3 };

/** Each kind numbers its own from 0, and this keeps them apart. */
export const keyOf = (kind: keyof typeof KINDS, id: number): number => id * 4 + KINDS[kind];
