import { setImmediate } from 'node:timers/promises';
import type { Ledger, StoredFinding } from '@touchstone/ledger';
import type { Problem } from './problem.js';
import { type ProblemScope, rankProblems } from './rank-problems.js';
import { Grouper } from './words/grouper.js';
import { type Outline, Outliner } from './words/outline.js';

/** What problems are read from: a `Ledger`, or a `StoreReader`. */
export interface ProblemStore {
  readonly findings: Pick<Ledger['findings'], 'list' | 'pages' | 'get'>;
  readonly logs: Ledger['logs'];
  readonly projectRecords?: Pick<Ledger['projectRecords'], 'read'>;
}

const PLACED_AT_ONCE = 1000;

const isListed = ({ mark }: Outline): boolean => mark !== 'dismissed';

async function group(findings: readonly Outline[]): Promise<Outline[][]> {
  const grouper = new Grouper(findings);
  while (grouper.advance(PLACED_AT_ONCE)) await setImmediate();
  return grouper.finish();
}

function holdingMost(problems: readonly Problem<Outline>[], ids: ReadonlySet<string>): Problem<Outline> | undefined {
  let best: { problem?: Problem<Outline>; held: number } = { held: 0 };
  for (const problem of problems) {
    let held = 0;
    for (const { id } of problem.findings) if (ids.has(id)) held++;
    if (held > best.held) best = { problem, held };
  }
  return best.problem;
}

/**
 * A store's findings, read once and grouped once for all that a command asks. It keeps only their outlines, and works
 * in short stretches, so that a server can answer in between. Nothing in it is redacted.
 */
export class Grouping {
  /** Newest first, dismissed ones too. */
  readonly findings: readonly Outline[];
  #groups: Promise<Outline[][]> | undefined;
  #unscoped: Problem<Outline>[] | undefined;

  private constructor(findings: readonly Outline[]) {
    this.findings = findings;
  }

  static async read(store: ProblemStore): Promise<Grouping> {
    const outliner = new Outliner();
    const findings: Outline[] = [];
    for await (const page of store.findings.pages({ dismissed: true })) {
      for (const finding of page) findings.push(outliner.of(finding));
      await setImmediate();
    }
    return new Grouping(findings);
  }

  /** Without the findings from `time` on. A problem is named after its oldest finding, so that changes no id. */
  before(time: Date): Grouping {
    return new Grouping(this.findings.filter(({ at }) => Date.parse(at) < time.getTime()));
  }

  /** The most pressing first. */
  async problems(scope: ProblemScope = {}): Promise<Problem<Outline>[]> {
    this.#groups ??= group(this.findings.filter(isListed));
    const groups = await this.#groups;
    if (scope.projectIds || scope.since) return rankProblems(groups, scope);
    this.#unscoped ??= rankProblems(groups);
    return this.#unscoped;
  }

  /**
   * The problem that has most of these findings. If all were dismissed, it is the one that has the findings that they
   * would be grouped with.
   */
  async problemHolding(ids: ReadonlySet<string>): Promise<Problem<Outline> | undefined> {
    if (ids.size === 0) return undefined;
    const problems = await this.problems();
    const direct = holdingMost(problems, ids);
    if (direct) return direct;
    const restored = rankProblems(await group(this.findings.filter((one) => isListed(one) || ids.has(one.id))));
    return holdingMost(problems, new Set(holdingMost(restored, ids)?.findings.map(({ id }) => id)));
  }
}

/** The whole findings behind some outlines, in their order, without any that have gone since. */
export async function readWhole(store: ProblemStore, outlines: readonly Outline[]): Promise<StoredFinding[]> {
  const ids = outlines.map(({ id }) => id);
  const found = new Map((await store.findings.list({ ids, dismissed: true })).map((one) => [one.id, one]));
  return ids.flatMap((id) => found.get(id) ?? []);
}
