import type { Severity } from '@touchstone/judge';
import type { StoredFinding, StoredProject } from '@touchstone/ledger';
import type { Profile } from './profile.js';
import { Profiler } from './profiler.js';

/** The turns that it took to recover from a finding. */
export interface Recovery {
  readonly first: number;
  readonly last: number;
}

/** From the person's first quoted reaction to the last quote, and the agent's reply if that is the person's. */
export function recoveryOf({ turn, evidence }: StoredFinding): Recovery | undefined {
  let first: number | undefined;
  let last = turn;
  for (const quote of evidence) {
    if (quote.turn <= turn) continue;
    const isReaction = quote.speaker === 'person';
    if (isReaction) first = Math.min(first ?? quote.turn, quote.turn);
    last = Math.max(last, quote.turn + Number(isReaction));
  }
  return first === undefined ? undefined : { first, last };
}

/** As much of a finding as it takes to rank and count it, which is a small part of its size. */
export interface Outline
  extends Pick<
    StoredFinding,
    'id' | 'session' | 'at' | 'project' | 'dimension' | 'title' | 'model' | 'mark' | 'reading' | 'person'
  > {
  /** In milliseconds. Logs differ in how they write a time, so the strings cannot be compared. */
  readonly time: number;
  readonly hasExpectation: boolean;
  readonly recovery: Recovery | undefined;
  readonly severity: Severity;
}

/** An outline with what it takes to group it by its words. */
export interface Profiled extends Outline {
  readonly profile: Profile;
}

/** Makes outlines. Only those of one outliner can be grouped together. */
export class Outliner {
  readonly #profiler = new Profiler();
  readonly #projects = new Map<string, StoredProject>();

  of(finding: StoredFinding): Profiled {
    return Object.assign(this.brief(finding), { profile: this.#profiler.of(finding) });
  }

  brief(finding: StoredFinding): Outline {
    const { id, session, at, dimension, title, model, mark, reading, severity = 'medium' } = finding;
    let project = this.#projects.get(finding.project.id);
    if (!project) {
      project = finding.project;
      this.#projects.set(project.id, project);
    }
    return {
      id,
      session,
      at,
      project,
      dimension,
      title,
      model,
      mark,
      time: Date.parse(at) || 0,
      hasExpectation: Boolean(finding.expectation),
      recovery: recoveryOf(finding),
      reading,
      person: finding.person,
      severity,
    };
  }
}
