import type { StoredFinding } from '@touchstone/ledger';
import { blamedAct, type Culprit, culpritOf, pathsIn, withoutPaths } from './culprit.js';
import { type Bag, type KeyedCulprit, keyOf, NO_KEY, type Profile } from './profile.js';
import { Terms } from './terms.js';

const LONGEST = 240;
const CAUSE_WEIGHT = 1.5;
const ACCOUNT_WEIGHT = 0.3;
const CITED_WEIGHT = 0.5;
const RULE_PATH_WEIGHT = 0.5;
/** Vectors share arrays of this length, which lie outside the heap and so cost the garbage collector nothing. */
const SHARED_LENGTH = 1 << 16;
const NONE: readonly never[] = [];

/** Numbers texts from 0, in the order in which they come. */
function idIn(ids: Map<string, number>, text: string): number {
  const id = ids.get(text) ?? ids.size;
  if (id === ids.size) ids.set(text, id);
  return id;
}

/** Makes profiles that can be compared with each other. The order in which it meets the findings does not matter. */
export class Profiler {
  readonly #terms = new Terms();
  readonly #texts = new Map<string, number>();
  readonly #termSets = new Map<string, number>();
  readonly #culprits = new Map<string, KeyedCulprit>();
  /** By term, where it was last put in a vector. */
  readonly #places: number[] = [];
  #vector = new Float64Array(0);
  #start = 0;
  #end = 0;

  of(finding: StoredFinding): Profile {
    const breaksRule = finding.dimension === 'constraint-violation';
    const quote = finding.expectation?.quote.slice(0, LONGEST) ?? '';
    const cited = this.#read(quote);
    const cause = this.#read(finding.cause);
    const title = this.#read(finding.title);
    const fix = this.#read(finding.fix);
    const account = this.#read(finding.diverged);

    this.#begin(cause.length + title.length + fix.length + account.length + cited.length);
    this.#add(cause, CAUSE_WEIGHT, CAUSE_WEIGHT);
    this.#add(title, 1, 1);
    this.#add(fix, 1, 0);
    this.#add(account, ACCOUNT_WEIGHT, ACCOUNT_WEIGHT);
    // Two findings seldom quote just the same stretch of a rule that both broke.
    if (breaksRule) this.#add(cited, CITED_WEIGHT, 0);
    this.#normalise();

    const act = blamedAct(finding);
    const culprit = culpritOf(finding);
    const telling = cause.some((term) => (this.#terms.weights[term] as number) > 0.5) ? cause : NONE;
    return {
      dimension: finding.dimension,
      secondary: finding.secondary.length > 0 ? finding.secondary : NONE,
      vector: this.#vector,
      start: this.#start,
      end: this.#end,
      culprit: culprit && this.#keyed(culprit),
      paths: this.#paths(
        `${finding.title.slice(0, LONGEST)} ${finding.fix.slice(0, LONGEST)} ${/\s/.test(act) ? '' : act}`,
      ),
      title: this.#textKey(finding.title),
      fix: this.#textKey(finding.fix),
      cited: cited.length > 0 ? keyOf('cited', this.#setId(cited)) : NO_KEY,
      cause: telling.length > 0 ? keyOf('cause', this.#setId(telling)) : NO_KEY,
      causeTerms: this.#bag(telling, NONE),
      ruleTerms: breaksRule ? this.#ruleBag(quote, cited) : NONE,
    };
  }

  #read(text: string | undefined): readonly number[] {
    return text ? this.#terms.of(text.slice(0, LONGEST)) : NONE;
  }

  #begin(mostTerms: number): void {
    if (this.#end + mostTerms * 3 > this.#vector.length) {
      this.#vector = new Float64Array(SHARED_LENGTH);
      this.#end = 0;
    }
    this.#start = this.#end;
    while (this.#places.length < this.#terms.weights.length) this.#places.push(-1);
  }

  #add(terms: readonly number[], share: number, deedShare: number): void {
    const vector = this.#vector;
    for (const term of terms) {
      let at = this.#places[term] as number;
      if (at < this.#start || at >= this.#end || vector[at] !== term) {
        at = this.#end;
        this.#end += 3;
        this.#places[term] = at;
        vector[at] = term;
      }
      const weight = this.#terms.weights[term] as number;
      vector[at + 1] = (vector[at + 1] as number) + weight * share;
      vector[at + 2] = (vector[at + 2] as number) + weight * deedShare;
    }
  }

  #normalise(): void {
    const vector = this.#vector;
    for (let first = this.#start + 1; first <= this.#start + 2; first++) {
      let squares = 0;
      for (let at = first; at < this.#end; at += 3) squares += (vector[at] as number) * (vector[at] as number);
      const length = Math.sqrt(squares) || 1;
      for (let at = first; at < this.#end; at += 3) vector[at] = (vector[at] as number) / length;
    }
  }

  #textKey(text: string): number {
    return keyOf('text', idIn(this.#texts, text));
  }

  #paths(text: string): readonly number[] {
    const paths = pathsIn(text);
    return paths.length > 0 ? paths.map((path) => this.#textKey(`path ${path}`)) : NONE;
  }

  #keyed({ name, hazard }: Culprit): KeyedCulprit {
    const known = this.#culprits.get(name);
    if (known?.hazard === hazard) return known;
    const keyed = { name, hazard, key: this.#textKey(`command ${name}`), terms: this.#read(name.replace(/^git /, '')) };
    this.#culprits.set(name, keyed);
    return keyed;
  }

  /** The same for the same terms in any order. */
  #setId(terms: readonly number[]): number {
    return idIn(this.#termSets, terms.toSorted((a, b) => a - b).join());
  }

  #ruleBag(rule: string, terms: readonly number[]): Bag {
    const words = withoutPaths(rule);
    return words === rule ? this.#bag(terms, NONE) : this.#bag(this.#read(words), [...new Set(this.#paths(rule))]);
  }

  #bag(terms: readonly number[], paths: readonly number[]): Bag {
    const bag = new Array<number>((terms.length + paths.length) * 2);
    let at = 0;
    for (const term of terms) {
      const weight = this.#terms.weights[term] as number;
      bag[at++] = keyOf('term', term);
      bag[at++] = weight * weight;
    }
    for (const path of paths) {
      bag[at++] = path;
      bag[at++] = RULE_PATH_WEIGHT * RULE_PATH_WEIGHT;
    }
    return bag;
  }
}
