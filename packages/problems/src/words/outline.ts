import type { StoredFinding, StoredProject } from '@touchstone/ledger';
import { type Recovery, recoveryOf } from '../describe-problem.js';
import type { Profile } from './profile.js';
import { Profiler } from './profiler.js';

/** As much of a finding as it takes to group, rank and count it, which is a small part of its size. */
export interface Outline
  extends Pick<StoredFinding, 'id' | 'session' | 'at' | 'project' | 'dimension' | 'title' | 'model' | 'mark'> {
  /** In milliseconds. Logs differ in how they write a time, so the strings cannot be compared. */
  readonly time: number;
  readonly hasExpectation: boolean;
  readonly recovery: Recovery | undefined;
  readonly profile: Profile;
}

/** Makes outlines. Only those of one outliner can be grouped together. */
export class Outliner {
  readonly #profiler = new Profiler();
  readonly #projects = new Map<string, StoredProject>();

  of(finding: StoredFinding): Outline {
    const { id, session, at, dimension, title, model, mark } = finding;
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
      profile: this.#profiler.of(finding),
    };
  }
}
