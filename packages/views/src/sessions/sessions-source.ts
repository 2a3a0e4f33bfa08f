import type { FindingDetail, FindingRow, ProblemRow, ProblemsPage, SessionsView } from '../wire.js';

/** What a finding is counted and filtered by. */
export type FindingEntry = Pick<FindingRow, 'id' | 'at' | 'project' | 'dimension' | 'mark'>;

export type SessionsActivity = Pick<
  SessionsView,
  'pass' | 'today' | 'sessions_judged' | 'projects' | 'program' | 'samples'
> & {
  /** Differs whenever the findings or fixes do. */
  readonly stamp: string;
};

export interface GroupedProblems extends ProblemsPage {
  /** The findings of each of `problems`, newest first. */
  readonly findingIds: ReadonlyMap<string, readonly string[]>;
}

/** The problems of one state of the store, in all projects or in the one with a given id. */
export interface ProblemIndex {
  /** `range` is as for `slice`. Without one it gives the first 200, and any others that have a fix. */
  page(query: { project?: string; words: readonly string[]; range?: readonly [number, number] }): Promise<ProblemsPage>;
  /** Takes any id that the problem has had, or that of one of its findings. Its findings are given newest first. */
  open(id: string, project?: string): Promise<{ row: ProblemRow; findingIds: readonly string[] } | undefined>;
}

/** The store, as the sessions view reads it. All text comes redacted. */
export interface SessionsSource {
  /** Called several times a second, so while nothing happens it should be cheap and give the same object. */
  activity(): Promise<SessionsActivity>;
  /** Every finding, ordered by time and then id. */
  entries(): Promise<FindingEntry[]>;
  /** In the order of `ids`, without those that have gone. */
  rows(ids: readonly string[]): Promise<FindingRow[]>;
  /** The ids of the findings that hold all of these lower-case words. */
  search(words: readonly string[]): Promise<ReadonlySet<string>>;
  detail(id: string): Promise<FindingDetail | undefined>;
  /** Slow on a large store. */
  problems(): Promise<GroupedProblems>;
  /** Used in place of `problems`, so that every problem can be reached. */
  indexProblems?(): Promise<ProblemIndex>;
}
