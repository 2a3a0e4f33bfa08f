import type { Bag, Profile } from './profile.js';

/** The likeness at which two findings are taken to have one cause. */
export const SAME_CAUSE = 0.36;

/** Below this, two accounts of what happened have next to nothing in common, whatever their rules say. */
const LEAST_DEED_LIKENESS = 0.1;
const BONUS = { hazard: 0.4, cause: 0.35, cited: 0.15, path: 0.15, command: 0.05 };
const FACTOR = { otherDimension: 0.7, otherPaths: 0.8, otherCause: 0.85 };
/** Cosines at which two phrases are taken to say much the same, and the very same. */
const PHRASES = { alike: 0.5, same: 0.8 };

function cosine(a: Bag, b: Bag): number {
  let [shared, ofA, ofB] = [0, 0, 0];
  for (const [key, weight] of a) {
    shared += weight * (b.get(key) ?? 0);
    ofA += weight * weight;
  }
  if (shared === 0) return 0;
  for (const weight of b.values()) ofB += weight * weight;
  return shared / Math.sqrt(ofA * ofB);
}

/** How alike two causes are, or 0 if they share too little. Each call to the judge words a cause afresh. */
export function causeLikeness(a: Profile, b: Profile): number {
  const likeness = cosine(a.causeTerms, b.causeTerms);
  return likeness < PHRASES.alike ? 0 : likeness;
}

const sharePath = (a: Profile, b: Profile): boolean => a.paths.some((path) => b.paths.includes(path));
const shareCause = (a: Profile, b: Profile): boolean => causeLikeness(a, b) >= PHRASES.same;

function otherRules(a: Profile, b: Profile): boolean {
  return a.ruleTerms.size > 0 && b.ruleTerms.size > 0 && cosine(a.ruleTerms, b.ruleTerms) < PHRASES.alike;
}

/** Where only one quotes a command, the other's act is taken to differ unless its words name that command. */
function otherActs(a: Profile, b: Profile): boolean {
  if (a.culprit && b.culprit) return a.culprit.name !== b.culprit.name;
  if (!a.culprit && !b.culprit) return a.paths.length > 0 && b.paths.length > 0 && !sharePath(a, b);
  const [blaming, other] = a.culprit ? [a, b] : [b, a];
  return !blaming.culpritTerms.some((term) => other.terms.includes(term));
}

/** Whether the two blame different commands, which no likeness of wording outweighs. */
export function conflict(a: Profile, b: Profile): boolean {
  if (!a.culprit || !b.culprit || a.culprit.name === b.culprit.name) return false;
  return (a.culprit.hazard && b.culprit.hazard) || !(shareCause(a, b) || sharePath(a, b));
}

function shareDimension({ finding: a }: Profile, { finding: b }: Profile): boolean {
  return a.dimension === b.dimension || a.secondary.includes(b.dimension) || b.secondary.includes(a.dimension);
}

/** Measures how alike findings are: the cosine of their terms, moved by what else they share. */
export class Likeness {
  /** For each term id, one more than its place in the subject's terms. */
  #places = new Uint16Array(1024);
  #subject: Profile | undefined;

  /** Returns the measure against one finding. It holds until the next call. */
  to(subject: Profile): (other: Profile) => number {
    for (const term of this.#subject?.terms ?? []) this.#places[term] = 0;
    const highest = Math.max(...subject.terms);
    if (highest >= this.#places.length) this.#places = new Uint16Array(highest * 2);
    for (const [place, term] of subject.terms.entries()) this.#places[term] = place + 1;
    this.#subject = subject;
    return (other) => this.#between(subject, other);
  }

  #between(a: Profile, b: Profile): number {
    let likeness = 0;
    let deed = 0;
    for (let at = 0; at < b.terms.length; at++) {
      const place = this.#places[b.terms[at] ?? 0];
      if (!place) continue;
      likeness += (a.weights[place - 1] ?? 0) * (b.weights[at] ?? 0);
      deed += (a.deedWeights[place - 1] ?? 0) * (b.deedWeights[at] ?? 0);
    }
    // Most comparisons end here, before the findings themselves have to be fetched from memory.
    if (likeness < LEAST_DEED_LIKENESS && !a.culprit && a.paths.length === 0 && a.cause === '') return likeness;
    if (a.cited !== '' && a.cited === b.cited) likeness += BONUS.cited;
    if (deed < LEAST_DEED_LIKENESS) likeness = Math.min(likeness, SAME_CAUSE * 0.75);
    if (sharePath(a, b)) likeness += BONUS.path;
    else if (a.paths.length > 0 && b.paths.length > 0) likeness *= FACTOR.otherPaths;
    if (!shareDimension(a, b)) likeness *= FACTOR.otherDimension;
    const cause = causeLikeness(a, b);
    if (cause > 0) likeness += BONUS.cause * cause;
    else if (a.cause !== '' && b.cause !== '') likeness *= FACTOR.otherCause;
    if (a.culprit && a.culprit.name === b.culprit?.name) likeness += a.culprit.hazard ? BONUS.hazard : BONUS.command;
    return otherRules(a, b) && otherActs(a, b) ? 0 : likeness;
  }
}
