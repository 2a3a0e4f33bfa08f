import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import type { Redactor } from '@touchstone/redact';
import { isInside, type LogInfo, projectOf } from '@touchstone/transcripts';
import { matchesProject } from './match-project.js';

/** The projects whose work is never sent. */
export class LeftOut {
  /** Changes whenever the projects do. Undefined if there are none. */
  readonly hash: string | undefined;
  readonly #redactor: Redactor;
  readonly #excluded: readonly string[];
  readonly #forgotten: ReadonlySet<string>;

  constructor(redactor: Redactor, excluded: readonly string[] = [], forgottenIds: ReadonlySet<string> = new Set()) {
    const all = [...excluded, ...forgottenIds].sort();
    this.hash = all.length > 0 ? createHash('sha256').update(all.join('\n')).digest('hex').slice(0, 16) : undefined;
    this.#redactor = redactor;
    this.#excluded = excluded;
    this.#forgotten = forgottenIds;
  }

  /** Whether a working directory belongs to one of them. */
  has(cwd: string | undefined): boolean {
    if (!this.hash) return false;
    const project = projectOf(cwd, this.#redactor);
    return (
      this.#forgotten.has(project.id) ||
      this.#excluded.some((given) => matchesProject(given, project, this.#redactor, cwd))
    );
  }

  /** The test for the folders that a session moves to. */
  testFor({ cwd: start }: LogInfo): ((folder: string) => boolean) | undefined {
    if (!this.hash) return undefined;
    const known = new Map<string, boolean>();
    // Outside a repository every folder is a project, so those above count too, short of where the session began.
    const isLeftOut = (folder: string): boolean => {
      let at = folder;
      while (!this.has(at)) {
        const parent = dirname(at);
        if (parent === at || (start !== undefined && isInside(parent, start))) return false;
        at = parent;
      }
      return true;
    };
    return (folder) => {
      const answer = known.get(folder) ?? isLeftOut(folder);
      known.set(folder, answer);
      return answer;
    };
  }
}
