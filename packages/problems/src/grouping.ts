import { setImmediate } from 'node:timers/promises';
import type { ImportedHabit, Ledger, ProblemBooks, StoredFinding } from '@touchstone/ledger';
import { newProblemId, type Problem } from './problem.js';
import { type Group, type ProblemScope, rankGroups } from './rank-problems.js';
import { Grouper } from './words/grouper.js';
import { byAge, type Habit, joinHabits } from './words/join-habits.js';
import { type Outline, Outliner, type Profiled } from './words/outline.js';

/** What problems are read from: a `Ledger`, or a `StoreReader`. */
export interface ProblemStore {
  readonly findings: Pick<Ledger['findings'], 'list' | 'pages' | 'get'>;
  readonly logs: Ledger['logs'];
  readonly problems?: Pick<Ledger['problems'], 'read'> & Partial<Pick<Ledger['problems'], 'importedHabits'>>;
  readonly drafts?: Pick<Ledger['drafts'], 'list'>;
  readonly projectRecords?: Pick<Ledger['projectRecords'], 'read'>;
}

const PLACED_AT_ONCE = 1000;
const NO_BOOKS: ProblemBooks = { problems: new Map(), placements: new Map() };

/** Dismissed findings take part, so that dismissing one never breaks a group up. */
async function groupByWords(findings: readonly Profiled[]): Promise<Outline[][]> {
  const grouper = new Grouper(findings);
  while (grouper.advance(PLACED_AT_ONCE)) await setImmediate();
  return grouper.finish();
}

/**
 * A store's problems, read once for all that a command asks. It keeps only the outlines of findings, and works in short
 * stretches, so that a server can answer in between. Nothing in it is redacted.
 */
export class Grouping {
  /** Newest first, dismissed ones too. */
  readonly findings: readonly Outline[];
  readonly groups: readonly Group[];
  readonly books: ProblemBooks;
  #unscoped: Problem<Outline>[] | undefined;

  private constructor(findings: readonly Outline[], groups: readonly Group[], books: ProblemBooks) {
    this.findings = findings;
    this.groups = groups;
    this.books = books;
  }

  static async read(store: ProblemStore): Promise<Grouping> {
    const books = (await store.problems?.read()) ?? NO_BOOKS;
    const imported = (await store.problems?.importedHabits?.()) ?? new Map<string, ImportedHabit>();
    const isJoining = [...imported.keys()].some((id) => !books.placements.has(id));
    const outliner = new Outliner();
    const [findings, waiting]: [Outline[], Profiled[]] = [[], []];
    const habits = new Map<string, Omit<Habit, 'findings'> & { findings: Outline[] }>();
    for await (const page of store.findings.pages({ dismissed: true, team: true })) {
      for (const finding of page) {
        const placement = books.placements.get(finding.id);
        const outline = placement && !isJoining ? outliner.brief(finding) : outliner.of(finding);
        findings.push(outline);
        const theirs = placement ? undefined : imported.get(finding.id);
        if (!placement && !theirs) {
          waiting.push(outline as Profiled);
          continue;
        }
        const id = placement?.problemId ?? undefined;
        const key = theirs?.key ?? id ?? finding.id;
        const title = theirs ? theirs.title : books.problems.get(id ?? '')?.title;
        const habit = habits.get(key) ?? { id, title, groupedBy: 'model', source: theirs?.source ?? '', findings: [] };
        habit.findings.push(outline);
        habits.set(key, id && placement?.by === 'user' ? { ...habit, groupedBy: 'user' } : habit);
      }
      await setImmediate();
    }
    for (const habit of habits.values()) habit.findings.sort(byAge);
    const byWords = (own: readonly Outline[]): Omit<Group, 'id'> => ({ groupedBy: 'words', findings: own });
    const all: (Omit<Group, 'id'> & { id?: string })[] = isJoining
      ? await joinHabits([...habits.values(), ...waiting.map((one) => byWords([one]))] as Habit[], groupByWords)
      : [...habits.values(), ...(await groupByWords(waiting)).map(byWords)];
    const groups = all.map(({ id, title, groupedBy, findings: own }) => ({
      ...{ title, groupedBy, findings: own },
      id: id ?? newProblemId(own, books.problems),
    }));
    return new Grouping(findings, groups, books);
  }

  /** How many findings that were judged here no model has grouped yet. */
  get waiting(): number {
    return this.#unplaced().filter(({ person }) => person === undefined).length;
  }

  /** How many imported findings no model has grouped with the rest yet. */
  get waitingImported(): number {
    return this.#unplaced().filter(({ person }) => person !== undefined).length;
  }

  #unplaced(): Outline[] {
    return this.findings.filter(({ id, mark }) => mark !== 'dismissed' && !this.books.placements.has(id));
  }

  /** The findings whose words a group's title may hold. A stored title owes nothing to those that words have joined to it. */
  #titledFor({ id, findings }: Group): readonly Outline[] {
    return this.books.problems.has(id) ? findings.filter((one) => this.books.placements.has(one.id)) : findings;
  }

  /** Without the other findings, and the titles that may hold their words. That changes no id. */
  keeping(isKept: (finding: Outline) => boolean): Grouping {
    const own = (findings: readonly Outline[]): Outline[] => findings.filter(isKept);
    const groups = this.groups.map((group) => {
      const findings = own(group.findings);
      const isNamed = this.books.problems.get(group.id)?.titledBy === 'user';
      return {
        ...group,
        findings,
        title: isNamed || this.#titledFor(group).every(isKept) ? group.title : null,
      };
    });
    return new Grouping(own(this.findings), groups, this.books);
  }

  /** Without the findings from `time` on. That changes no id. */
  before(time: Date): Grouping {
    const early = (findings: readonly Outline[]): Outline[] => findings.filter((one) => one.time < time.getTime());
    return new Grouping(
      early(this.findings),
      this.groups.map((group) => ({ ...group, findings: early(group.findings) })),
      this.books,
    );
  }

  /** Without the titles that a model wrote for findings of other projects than these. A finding's own then stands in. */
  titledWithin(projectIds: readonly string[]): Grouping {
    const isOwn = (group: Group): boolean =>
      this.books.problems.get(group.id)?.titledBy === 'user' ||
      this.#titledFor(group).every(({ project }) => projectIds.includes(project.id));
    return new Grouping(
      this.findings,
      this.groups.map((group) => (isOwn(group) ? group : { ...group, title: null })),
      this.books,
    );
  }

  /** The problems that some findings make, with no word of any other: a title stays only if all its findings do. */
  within(isOwn: (finding: Outline) => boolean): Problem<Outline>[] {
    const narrowed = this.groups.map((group) => {
      const findings = group.findings.filter(isOwn);
      return { ...group, findings, title: this.#titledFor(group).every(isOwn) ? group.title : null };
    });
    return rankGroups(narrowed);
  }

  /** The most pressing first. */
  problems(scope: ProblemScope = {}): Problem<Outline>[] {
    if (scope.projectIds || scope.since) return rankGroups(this.groups, scope);
    this.#unscoped ??= rankGroups(this.groups);
    return this.#unscoped;
  }

  /** The group that has most of these findings, dismissed or not. */
  groupHolding(ids: ReadonlySet<string>): Group | undefined {
    let best: { group?: Group; held: number } = { held: 0 };
    for (const group of this.groups) {
      let held = 0;
      for (const { id } of group.findings) if (ids.has(id)) held++;
      if (held > best.held) best = { group, held };
    }
    return best.group;
  }

  problemHolding(ids: ReadonlySet<string>): Problem<Outline> | undefined {
    const group = this.groupHolding(ids);
    return group && this.problems().find(({ id }) => id === group.id);
  }
}

/** The whole findings behind some outlines, in their order, without any that have gone since. */
export async function readWhole(store: ProblemStore, outlines: readonly Outline[]): Promise<StoredFinding[]> {
  const ids = outlines.map(({ id }) => id);
  const found = new Map((await store.findings.list({ ids, dismissed: true })).map((one) => [one.id, one]));
  return ids.flatMap((id) => found.get(id) ?? []);
}
