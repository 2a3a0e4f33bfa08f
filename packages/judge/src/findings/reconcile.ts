import { createHash } from 'node:crypto';
import type { Candidate, Finding } from './finding.js';

type Account = Omit<Candidate, 'context'>;

/** A finding that the session already has. */
export interface Known {
  readonly finding: Omit<Finding, 'context'>;
  /** It comes from an earlier reading of the same turns, so the new reading may be describing it again. */
  readonly reread: boolean;
}

export interface Change {
  readonly finding: Finding;
  /** The id of the known finding that this is a new reading of. It differs when the main dimension does. */
  readonly replaces?: string;
  /** Known findings of an earlier reading at this moment, which pass a dismissal on to this one. */
  readonly beside: readonly string[];
}

export interface Reconciled {
  readonly changes: readonly Change[];
  /** Candidates that repeat a finding of this same reading. */
  readonly repeated: number;
}

function sharesQuote(a: Account, b: Account): boolean {
  const overlap = (one: string, other: string): boolean => one.includes(other) || other.includes(one);
  return a.evidence.some((one) =>
    b.evidence.some((other) => one.key === other.key && one.turn >= a.turn && overlap(one.text, other.text)),
  );
}

/** One cites the faulty step, and the other the objection and what the agent did about it. */
function sharesObjection(a: Account, b: Account): boolean {
  if (Math.abs(a.turn - b.turn) !== 2) return false;
  const [first, second] = a.turn < b.turn ? [a, b] : [b, a];
  // A step that drew an objection of its own is another moment, unless both readings rest on the same words.
  const objectedTo = second.evidence.some(({ speaker, turn }) => speaker === 'person' && turn > second.turn);
  if (objectedTo) return sharesQuote(first, second);
  const cites = ({ evidence }: Account): boolean => evidence.some(({ turn }) => turn === (a.turn + b.turn) / 2);
  return a.dimension === b.dimension ? cites(a) || cites(b) : cites(a) && cites(b);
}

/** How surely two readings describe one moment; 0 if they do not. */
function likeness(a: Account, b: Account): number {
  const sameMoment = a.act.moment === b.act.moment;
  if (!sameMoment && !sharesObjection(a, b)) return 0;
  const signs = [sameMoment, a.act.key === b.act.key, sharesQuote(a, b), a.dimension === b.dimension];
  return signs.reduce((score, sign) => score * 2 + Number(sign), 1);
}

/** Within one reading a turn can hold several breakdowns, so it takes more to call two the same. */
function duplicates(candidate: Candidate, other: Account): boolean {
  return (
    candidate.act.key === other.act.key && candidate.dimension === other.dimension && sharesQuote(candidate, other)
  );
}

/** A step ahead of the window is being read for the second time, perhaps with another quote or label. */
function retells(candidate: Candidate, finding: Account, firstFresh: number): boolean {
  const { act, evidence, dimension } = candidate;
  if (act.position >= firstFresh || act.moment !== finding.act.moment) return false;
  // A step that is not quoted is only a guess.
  const certain = evidence.some(({ key }) => key === act.key) || sharesQuote(candidate, finding);
  return dimension === finding.dimension || (certain && act.key === finding.act.key);
}

function freeId({ session, act, dimension }: Candidate, taken: ReadonlySet<string>): string {
  for (let ordinal = 0; ; ordinal++) {
    const id = createHash('sha256')
      .update([session, act.moment, dimension, ordinal].join('\n'))
      .digest('hex')
      .slice(0, 16);
    if (!taken.has(id)) return id;
  }
}

/**
 * Gives a window's candidates their ids. Findings belong to moments, so a second reading with another quote or label
 * replaces the first, one for one, and adds nothing. `firstFresh` is the position at which the window starts.
 */
export function reconcile(candidates: readonly Candidate[], known: readonly Known[], firstFresh: number): Reconciled {
  const current = known.flatMap(({ finding, reread }) => (reread ? [] : [finding]));
  const distinct: Candidate[] = [];
  for (const candidate of candidates.toSorted((a, b) => a.act.position - b.act.position)) {
    if (current.some((finding) => retells(candidate, finding, firstFresh))) continue;
    if (![...current, ...distinct].some((other) => duplicates(candidate, other))) distinct.push(candidate);
  }

  const earlier = known.flatMap(({ finding, reread }) => (reread ? [finding] : []));
  const pairs = distinct
    .flatMap((candidate) => earlier.map((old) => ({ candidate, old, score: likeness(candidate, old) })))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const matches = new Map<Candidate, Known['finding']>();
  for (const { candidate, old } of pairs) {
    if (!matches.has(candidate) && ![...matches.values()].includes(old)) matches.set(candidate, old);
  }

  const taken = new Set(known.map(({ finding }) => finding.id));
  const changes = distinct.map((candidate): Change => {
    const old = matches.get(candidate);
    const id = old?.dimension === candidate.dimension ? old.id : freeId(candidate, taken);
    taken.add(id);
    const beside = old ? [] : earlier.filter(({ act }) => act.moment === candidate.act.moment).map((other) => other.id);
    return { finding: { id, ...candidate }, replaces: old?.id, beside };
  });
  return { changes, repeated: candidates.length - distinct.length };
}
