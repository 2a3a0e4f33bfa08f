import type { StoredFinding } from '@touchstone/ledger';
import { blamedAct, type Culprit, culpritOf } from './culprit.js';
import type { Term, Terms } from './terms.js';

/** Weights by term id, or by path. */
export type Bag = ReadonlyMap<number | string, number>;

/** What a finding is compared by. */
export interface Profile {
  readonly finding: StoredFinding;
  /** Term ids: those of the cause, the title and the rule, then those of the account. */
  readonly terms: readonly number[];
  /** A unit vector over `terms`. */
  readonly weights: readonly number[];
  /** The same without the rule, since one generic rule can be given for any number of causes. */
  readonly deedWeights: readonly number[];
  readonly culprit: Culprit | undefined;
  /** Files and folders that the title or the rule names, and the file that was acted on. */
  readonly paths: readonly string[];
  /** The terms of the cited rule and of the cause, each as one string; empty if there is none. */
  readonly cited: string;
  readonly cause: string;
  /** The cause, for comparing it with one in other words. */
  readonly causeTerms: Bag;
  /** The rule that a constraint violation cites. A path in it is one light term, as many rules may be about one file. */
  readonly ruleTerms: Bag;
  /** The terms by which an account would name the culprit. */
  readonly culpritTerms: readonly number[];
}

const LONGEST = 240;
const ACCOUNT_WEIGHT = 0.3;
const CITED_WEIGHT = 0.5;
const RULE_PATH_WEIGHT = 0.5;
const EMPTY: Bag = new Map();
const PATH = /(?<![\w./-])(?:\.[a-z][\w.-]*\w|[\w./-]+\.[a-z]{1,5}(?![\w(/])|[\w./-]+\/(?![\w.]))/gi;
/** These are named as the place of a rule, not as what was harmed. */
const NOT_AT_FAULT = /^(?:(?:claude|agents)\.md|e\.g|i\.e|(?:node|next)\.js)$/;

function pathsIn(text: string): string[] {
  if (!/\.[a-z]|\//i.test(text)) return [];
  const names = (text.match(PATH) ?? []).map((path) => path.toLowerCase().split('/').findLast(Boolean) ?? '');
  return names.filter((name) => !NOT_AT_FAULT.test(name));
}

function keyOf(terms: readonly Term[]): string {
  return [...new Set(terms.map(({ id }) => id))].sort((a, b) => a - b).join(' ');
}

function bagOf(terms: readonly Term[], paths: readonly string[] = []): Bag {
  if (terms.length + paths.length === 0) return EMPTY;
  const bag = new Map<number | string, number>(terms.map(({ id, weight }) => [id, weight]));
  for (const path of paths) bag.set(path, RULE_PATH_WEIGHT);
  return bag;
}

function unit(weights: number[]): number[] {
  const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0)) || 1;
  for (let at = 0; at < weights.length; at++) weights[at] = (weights[at] ?? 0) / length;
  return weights;
}

export function profileOf(finding: StoredFinding, dictionary: Terms): Profile {
  const read = (text = ''): Term[] => (text ? dictionary.of(text.slice(0, LONGEST)) : []);
  const terms: number[] = [];
  const weights: number[] = [];
  const deedWeights: number[] = [];
  const add = (field: readonly Term[], share: number, deedShare: number): void => {
    field.forEach((term, index) => {
      if (field.indexOf(term) < index) return;
      let at = terms.indexOf(term.id);
      if (at < 0) at = terms.push(term.id) - 1;
      weights[at] = (weights[at] ?? 0) + term.weight * share;
      deedWeights[at] = (deedWeights[at] ?? 0) + term.weight * deedShare;
    });
  };
  const cause = read(finding.cause);
  add(cause, 1.5, 1.5);
  add(read(finding.title), 1, 1);
  add(read(finding.fix), 1, 0);
  add(read(finding.diverged), ACCOUNT_WEIGHT, ACCOUNT_WEIGHT);
  const cited = read(finding.expectation?.quote);
  // Two findings seldom quote just the same stretch of a rule that both broke.
  if (finding.dimension === 'constraint-violation') add(cited, CITED_WEIGHT, 0);
  const act = blamedAct(finding);
  const culprit = culpritOf(finding);
  const rule = finding.dimension === 'constraint-violation' ? (finding.expectation?.quote.slice(0, LONGEST) ?? '') : '';
  const telling = cause.some(({ weight }) => weight > 0.5) ? cause : [];
  return {
    finding,
    terms,
    weights: unit(weights),
    deedWeights: unit(deedWeights),
    culprit,
    culpritTerms: read(culprit?.name.replace(/^git /, '')).map(({ id }) => id),
    paths: pathsIn(`${finding.title.slice(0, LONGEST)} ${finding.fix.slice(0, LONGEST)} ${/\s/.test(act) ? '' : act}`),
    cited: keyOf(cited),
    cause: keyOf(telling),
    causeTerms: bagOf(telling),
    ruleTerms: bagOf(read(rule.replace(PATH, ' ')), pathsIn(rule)),
  };
}
