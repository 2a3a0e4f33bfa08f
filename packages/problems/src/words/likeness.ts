import { type Bag, NO_KEY, type Profile } from './profile.js';

/** The likeness at which two findings are taken to have one cause. */
export const SAME_CAUSE = 0.36;

/** Below this, two accounts of what happened have next to nothing in common, whatever their rules say. */
const LEAST_DEED_LIKENESS = 0.1;
const BONUS = { hazard: 0.4, cause: 0.35, cited: 0.15, path: 0.15, command: 0.05 };
const FACTOR = { otherDimension: 0.7, otherPaths: 0.8, otherCause: 0.85 };
/** Cosines at which two phrases are taken to say much the same, and the very same. */
const PHRASES = { alike: 0.5, same: 0.8 };

function squareOf(bag: Bag): number {
  let sum = 0;
  for (let at = 1; at < bag.length; at += 2) sum += bag[at] as number;
  return sum;
}

function cosine(a: Bag, b: Bag): number {
  let shared = 0;
  for (let inA = 0; inA < a.length; inA += 2) {
    for (let inB = 0; inB < b.length; inB += 2) if (a[inA] === b[inB]) shared += a[inA + 1] as number;
  }
  return shared === 0 ? 0 : shared / Math.sqrt(squareOf(a) * squareOf(b));
}

/** How alike two causes are, or 0 if they share too little. Each call to the judge words a cause afresh. */
export function causeLikeness(a: Profile, b: Profile): number {
  const likeness = cosine(a.causeTerms, b.causeTerms);
  return likeness < PHRASES.alike ? 0 : likeness;
}

const sharePath = (a: Profile, b: Profile): boolean => a.paths.some((path) => b.paths.includes(path));
const shareCause = (a: Profile, b: Profile): boolean => causeLikeness(a, b) >= PHRASES.same;

function otherRules(a: Profile, b: Profile): boolean {
  return a.ruleTerms.length > 0 && b.ruleTerms.length > 0 && cosine(a.ruleTerms, b.ruleTerms) < PHRASES.alike;
}

/** Where only one quotes a command, the other's act is taken to differ unless its words name that command. */
function otherActs(a: Profile, b: Profile): boolean {
  if (a.culprit && b.culprit) return a.culprit.name !== b.culprit.name;
  if (!a.culprit && !b.culprit) return a.paths.length > 0 && b.paths.length > 0 && !sharePath(a, b);
  const { vector, start, end } = a.culprit ? b : a;
  const names = (a.culprit ?? b.culprit)?.terms;
  for (let at = start; at < end; at += 3) if (names?.includes(vector[at] as number)) return false;
  return true;
}

/** Whether the two blame different commands, which no likeness of wording outweighs. */
export function conflict(a: Profile, b: Profile): boolean {
  if (!a.culprit || !b.culprit || a.culprit.name === b.culprit.name) return false;
  return (a.culprit.hazard && b.culprit.hazard) || !(shareCause(a, b) || sharePath(a, b));
}

function shareDimension(a: Profile, b: Profile): boolean {
  return a.dimension === b.dimension || a.secondary.includes(b.dimension) || b.secondary.includes(a.dimension);
}

/** Measures how alike findings are: the cosine of their terms, moved by what else they share. */
export class Likeness {
  /** For each of the subject's terms, where its weight is in the subject's vector. For any other, 0. */
  #places = new Int32Array(1024);
  #subject: Profile | undefined;

  /** Quickest when one `a` is measured against many in a row. */
  between(a: Profile, b: Profile): number {
    if (a !== this.#subject) this.#turnTo(a);
    const places = this.#places;
    const { vector, end } = b;
    let likeness = 0;
    let deed = 0;
    for (let at = b.start; at < end; at += 3) {
      const term = (vector[at] as number) | 0;
      const place = term < places.length ? (places[term] as number) : 0;
      if (place === 0) continue;
      likeness += (a.vector[place] as number) * (vector[at + 1] as number);
      deed += (a.vector[place + 1] as number) * (vector[at + 2] as number);
    }
    if (likeness < LEAST_DEED_LIKENESS && !a.culprit && a.paths.length === 0 && a.cause === NO_KEY) return likeness;
    if (a.cited !== NO_KEY && a.cited === b.cited) likeness += BONUS.cited;
    if (deed < LEAST_DEED_LIKENESS) likeness = Math.min(likeness, SAME_CAUSE * 0.75);
    if (sharePath(a, b)) likeness += BONUS.path;
    else if (a.paths.length > 0 && b.paths.length > 0) likeness *= FACTOR.otherPaths;
    if (!shareDimension(a, b)) likeness *= FACTOR.otherDimension;
    const cause = causeLikeness(a, b);
    if (cause > 0) likeness += BONUS.cause * cause;
    else if (a.cause !== NO_KEY && b.cause !== NO_KEY) likeness *= FACTOR.otherCause;
    if (a.culprit && a.culprit.name === b.culprit?.name) likeness += a.culprit.hazard ? BONUS.hazard : BONUS.command;
    return otherActs(a, b) && otherRules(a, b) ? 0 : likeness;
  }

  #turnTo(subject: Profile): void {
    const last = this.#subject;
    if (last) for (let at = last.start; at < last.end; at += 3) this.#places[(last.vector[at] as number) | 0] = 0;
    for (let at = subject.start; at < subject.end; at += 3) {
      const term = (subject.vector[at] as number) | 0;
      if (term >= this.#places.length) {
        const wider = new Int32Array(term * 2);
        wider.set(this.#places);
        this.#places = wider;
      }
      this.#places[term] = at + 1;
    }
    this.#subject = subject;
  }
}
