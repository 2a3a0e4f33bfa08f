import { type MarkupPiece, piecesTokens } from '@touchstone/batcher';
import type { FindingBrief, Placement, ProblemBooks, StoredProblem } from '@touchstone/ledger';
import type { Redacted, Redactor } from '@touchstone/redact';
import { newProblemId, titleKey } from '../problem.js';
import { inTurns, Nearest } from './nearest.js';
import { findingPieces, type HabitsReply, habitPieces, packetPieces } from './prompt.js';

export interface SorterOptions {
  readonly redactor: Redactor;
  /** Every finding of the store, oldest first. */
  readonly findings: readonly FindingBrief[];
  readonly books: ProblemBooks;
  /** Whether a finding's text may go to the model. */
  readonly maySend: (finding: FindingBrief) => boolean;
  /** Whether a finding is to be placed now. */
  readonly isDue: (finding: FindingBrief) => boolean;
  readonly packetTokens: number;
  /** The most findings that one reply has room for. */
  readonly mostFindings: number;
}

interface Habit {
  readonly id: string;
  title: string | null;
  /** Those that the model may see. */
  readonly members: FindingBrief[];
  /** It has findings that the model may not see, whose words its title may hold. */
  isMixed: boolean;
}

/** One call's worth of findings, with what is known that may bear on them. */
export interface Round {
  readonly text: Redacted;
  readonly fresh: readonly FindingBrief[];
  readonly earlier: readonly FindingBrief[];
  readonly habits: readonly Habit[];
}

/** What is known gets this much of a packet, so that a call's cost follows its new findings and not the store's size. */
const KNOWN_TOKENS = { least: 3000, perFinding: 300 };
/** The share of that which habits may take, when earlier findings want the rest. */
const HABITS_SHARE = 0.6;
const FRAME_TOKENS = 40;
const EXAMPLES = 3;
const NEAREST = 8;
const MAX_TITLE = 120;
const MIN_PREFIX = 6;

const wordsOf = ({ title, cause, fix }: FindingBrief): string => `${title} ${cause ?? ''} ${fix}`;

/** The one entry whose id is, or starts with, what the model wrote. */
function named<Entry extends { readonly id: string }>(given: string, entries: readonly Entry[]): Entry | undefined {
  const [match, another] =
    given.length < MIN_PREFIX ? [] : entries.filter(({ id }) => id.startsWith(given.toLowerCase()));
  return another ? undefined : match;
}

/** False for a reply that names findings, but none that it was shown. It does not mean that all are one-offs. */
export function isAbout({ fresh, earlier }: Round, { habits }: HabitsReply): boolean {
  const ids = habits.flatMap(({ findings }) => findings);
  return ids.length === 0 || ids.some((id) => named(id, [...fresh, ...earlier]));
}

/** As many entries as fit in `tokens`, in their order. */
function fitting<Entry>(
  entries: Iterable<Entry>,
  tokens: number,
  render: (entry: Entry) => MarkupPiece[],
): { taken: Entry[]; pieces: MarkupPiece[]; used: number } {
  const result = { taken: [] as Entry[], pieces: [] as MarkupPiece[], used: 0 };
  for (const entry of entries) {
    const pieces = render(entry);
    const size = piecesTokens(pieces);
    if (result.used + size > tokens) break;
    result.taken.push(entry);
    result.pieces.push(...pieces);
    result.used += size;
  }
  return result;
}

/** Puts findings to a model a packet at a time, checks its replies, and keeps what they change. It writes nothing. */
export class Sorter {
  readonly #options: SorterOptions;
  readonly #queue: FindingBrief[] = [];
  readonly #habits = new Map<string, Habit>();
  readonly #alone = new Set<FindingBrief>();
  readonly #nearHabits = new Nearest<Habit>();
  readonly #nearAlone = new Nearest<FindingBrief>();
  readonly #ids: Set<string>;
  #changes = { problems: new Map<string, StoredProblem>(), placements: new Map<string, Placement>() };

  constructor(options: SorterOptions) {
    const { findings, books, maySend, isDue } = options;
    this.#options = options;
    this.#ids = new Set(books.problems.keys());
    for (const finding of findings) {
      const placement = books.placements.get(finding.id);
      const isShown = finding.mark !== 'dismissed' && maySend(finding);
      if (isShown && isDue(finding)) this.#queue.push(finding);
      else if (placement?.problemId) {
        const habit = this.#habit(placement.problemId, books.problems.get(placement.problemId)?.title ?? null);
        habit.isMixed ||= !maySend(finding);
        if (isShown) this.#join(habit, finding);
      } else if (isShown && placement) this.#leaveAlone(finding);
    }
  }

  /** The habits from before that still have findings which are not dismissed. */
  get kept(): Set<string> {
    const standing = [...this.#habits.values()].filter(({ members, isMixed }) => members.length > 0 || isMixed);
    return new Set(standing.flatMap(({ id }) => (this.#options.books.problems.has(id) ? id : [])));
  }

  /** Takes the next findings off the queue. */
  next(): Round | undefined {
    const { redactor, packetTokens, mostFindings } = this.#options;
    if (this.#queue.length === 0) return undefined;
    const all = [...this.#habits.values()].filter(({ members }) => members.length > 0);
    const room = packetTokens - FRAME_TOKENS;
    const render = (finding: FindingBrief): MarkupPiece[] => findingPieces(finding, true, redactor);
    const first = this.#queue.slice(0, mostFindings);
    const some = fitting(first, all.length + this.#alone.size > 0 ? room / 2 : room, render);
    const fresh = this.#queue.splice(0, Math.max(1, some.taken.length));
    const pieces = fresh.flatMap(render);

    const known = Math.min(room - piecesTokens(pieces), KNOWN_TOKENS.least + KNOWN_TOKENS.perFinding * fresh.length);
    const near = <Entry>(index: Nearest<Entry>, isWanted: (entry: Entry) => boolean): Entry[][] =>
      fresh.map((finding) => index.to(wordsOf(finding), isWanted));
    // A finding may share no word with its habit, and the largest habits are then the likeliest.
    const largest = all.sort((a, b) => b.members.length - a.members.length);
    const nearest = near(this.#nearHabits, ({ members }) => members.length > 0);
    const ranked = [...new Set([...inTurns(nearest, 1), ...inTurns([largest, ...nearest], NEAREST), ...largest])];
    const forHabits = this.#alone.size > 0 ? known * HABITS_SHARE : known;
    const withExamples = (count: number): ReturnType<typeof fitting<Habit>> =>
      fitting(ranked, forHabits, (habit) => this.#pieces(habit, count));
    const full = withExamples(EXAMPLES);
    const habits = full.taken.length === ranked.length ? full : withExamples(0);
    const latest = [...this.#alone].slice(-mostFindings * 2).reverse();
    const candidates = new Set([
      ...inTurns(
        near(this.#nearAlone, (one) => this.#alone.has(one)),
        NEAREST,
      ),
      ...latest,
    ]);
    const earlier = fitting(candidates, known - habits.used, (finding) => findingPieces(finding, false, redactor));
    const { text } = redactor.assemble(packetPieces(habits.pieces, [...earlier.pieces, ...pieces]));
    return { text, fresh, earlier: earlier.taken, habits: habits.taken };
  }

  /** Books a reply. An id that was not in the packet is dropped, and a finding goes to the first habit that names it. */
  accept(round: Round, reply: HabitsReply): void {
    const open = new Set([...round.earlier, ...round.fresh]);
    const shown = [...open];
    for (const entry of reply.habits) {
      const members = [...new Set(entry.findings.flatMap((id) => named(id, shown) ?? []))].filter((one) =>
        open.has(one),
      );
      const title = [...entry.title.replace(/\s+/g, ' ')].slice(0, MAX_TITLE).join('');
      const known = named(entry.id, round.habits) ?? this.#titled(title);
      if (members.length === 0 || !(known || title)) continue;
      const habit = known ?? this.#habit(newProblemId(members, this.#ids), null);
      this.#ids.add(habit.id);
      if (habit.title === null && title) {
        habit.title = title;
        this.#nearHabits.add(habit, title);
        this.#changes.problems.set(habit.id, { id: habit.id, title, titledBy: 'model', mergedInto: null });
      }
      for (const finding of members) {
        open.delete(finding);
        this.#alone.delete(finding);
        this.#join(habit, finding);
        this.#changes.placements.set(finding.id, { problemId: habit.id, by: 'model' });
      }
    }
    for (const finding of round.fresh.filter((one) => open.has(one))) {
      this.#leaveAlone(finding);
      this.#changes.placements.set(finding.id, { problemId: null, by: 'model' });
    }
  }

  /** What has changed since this was last called. */
  takeChanges(): ProblemBooks {
    const changes = this.#changes;
    this.#changes = { problems: new Map(), placements: new Map() };
    return changes;
  }

  #habit(id: string, title: string | null): Habit {
    const habit = this.#habits.get(id) ?? { id, title, members: [], isMixed: false };
    if (!this.#habits.has(id) && title) this.#nearHabits.add(habit, title);
    this.#habits.set(id, habit);
    return habit;
  }

  /** A model that was not shown a habit may start it again under the same title. */
  #titled(title: string): Habit | undefined {
    const key = titleKey(title);
    for (const habit of this.#habits.values())
      if (key && habit.members.length > 0 && habit.title && titleKey(habit.title) === key) return habit;
    return undefined;
  }

  #join(habit: Habit, finding: FindingBrief): void {
    if (habit.members.push(finding) <= NEAREST) this.#nearHabits.add(habit, wordsOf(finding));
  }

  #leaveAlone(finding: FindingBrief): void {
    this.#alone.add(finding);
    this.#nearAlone.add(finding, wordsOf(finding));
  }

  #pieces({ id, title, members, isMixed }: Habit, count: number): MarkupPiece[] {
    const heading = (!isMixed && title) || (members[0]?.title ?? '');
    // Spread over its life, since its first findings may all be of one kind.
    const examples = Array.from(
      { length: count },
      (_, index) => members[Math.floor((index * members.length) / count)]?.title ?? '',
    );
    return habitPieces(
      id,
      heading,
      [...new Set(examples)].filter((example) => example !== heading),
      this.#options.redactor,
    );
  }
}
