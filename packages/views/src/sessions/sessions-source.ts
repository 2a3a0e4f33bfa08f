import type { FindingDetail, FindingRow, ProblemsPage, SessionsView } from '../wire.js';

/** What a finding is counted and filtered by. */
export type FindingEntry = Pick<FindingRow, 'id' | 'at' | 'project' | 'dimension' | 'mark'>;

export type SessionsActivity = Pick<SessionsView, 'pass' | 'today' | 'sessions_judged'> & {
  /** Differs whenever the findings or fixes do. */
  readonly stamp: string;
};

export interface GroupedProblems extends ProblemsPage {
  /** The findings of each of `problems`, newest first. */
  readonly findingIds: ReadonlyMap<string, readonly string[]>;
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
}
