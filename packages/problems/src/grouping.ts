import { setImmediate } from 'node:timers/promises';
import type { Ledger, ProblemBooks, StoredFinding } from '@touchstone/ledger';
import { newProblemId, type Problem } from './problem.js';
import { type Group, type ProblemScope, rankGroups } from './rank-problems.js';
import { byId, Grouper } from './words/grouper.js';
import { type Outline, Outliner, type Profiled } from './words/outline.js';

/** What problems are read from: a `Ledger`, or a `StoreReader`. */
export interface ProblemStore {
  readonly findings: Pick<Ledger['findings'], 'list' | 'pages' | 'get'>;
  readonly logs: Ledger['logs'];
  readonly problems?: Pick<Ledger['problems'], 'read'>;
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
    const outliner = new Outliner();
    const [findings, waiting, alone]: [Outline[], Profiled[], Outline[]] = [[], [], []];
    const members = new Map<string, Outline[]>();
    for await (const page of store.findings.pages({ dismissed: true })) {
      for (const finding of page) {
        const placement = books.placements.get(finding.id);
        const outline = placement ? outliner.brief(finding) : outliner.of(finding);
        findings.push(outline);
        if (!placement) waiting.push(outline as Profiled);
        else if (!placement.problemId) alone.push(outline);
        else if (!members.get(placement.problemId)?.push(outline)) members.set(placement.problemId, [outline]);
      }
      await setImmediate();
    }
    const stored = Array.from(members, ([id, own]): Group => {
      const isUsers = own.some((one) => books.placements.get(one.id)?.by === 'user');
      const findings = own.sort((a, b) => a.time - b.time || byId(a, b));
      return { id, title: books.problems.get(id)?.title, groupedBy: isUsers ? 'user' : 'model', findings };
    });
    const unstored =
      (groupedBy: Group['groupedBy']) =>
      (own: Outline[]): Group => ({ id: newProblemId(own, books.problems), groupedBy, findings: own });
    const groups = [
      ...stored,
      ...alone.map((one) => [one]).map(unstored('model')),
      ...(await groupByWords(waiting)).map(unstored('words')),
    ];
    return new Grouping(findings, groups, books);
  }

  /** How many findings no model has grouped yet. */
  get waiting(): number {
    return this.findings.filter(({ id, mark }) => mark !== 'dismissed' && !this.books.placements.has(id)).length;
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
    const isOwn = ({ id, findings }: Group): boolean =>
      this.books.problems.get(id)?.titledBy === 'user' ||
      findings.every(({ project }) => projectIds.includes(project.id));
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
      return { ...group, findings, title: findings.length === group.findings.length ? group.title : null };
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
