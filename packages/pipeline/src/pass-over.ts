import { hash } from 'node:crypto';
import type { Forgotten, PassedOverLog } from '@touchstone/ledger';
import { checkoutOf, realOrGiven } from '@touchstone/transcripts';
import { folderNamedBy, namesFolderAbove } from './match-project.js';

/** The parts of a selection that a note on a log can answer. */
export interface LogFilters {
  /** A project's name or path. */
  readonly project?: string;
  readonly excludeProjects?: readonly string[];
  /** Only sessions that were active at or after this time. */
  readonly since?: Date;
}

interface OpenedLog {
  readonly session: string;
  readonly projectId: string;
  readonly cwd: string | undefined;
  /** Whether a name or path stands for the log's project. */
  readonly isOf: (given: string) => boolean;
}

interface Rule {
  readonly given: string;
  readonly mark: string;
}

function markOf(...words: string[]): string {
  return hash('sha256', words.join('\n'), 'base64').slice(0, 12);
}

/** A path is marked by where it leads, since `.`, a link or a new repository may change that. */
function ruleOf(kind: 'excluded' | 'outside', given: string): Rule {
  const folder = folderNamedBy(given);
  if (folder === undefined) return { given, mark: markOf(kind, given) };
  const real = realOrGiven(folder);
  return { given, mark: markOf(kind, given, folder, real, checkoutOf(real) ?? '') };
}

/**
 * Decides which logs a pass leaves alone. Each reason that could apply to a log is a mark, a hash that gives no name
 * away. A log's marks hold until it changes, and it is passed over only while one of them is in force.
 */
export class PassOver {
  readonly #exclusions: readonly Rule[];
  readonly #project: Rule | undefined;
  readonly #sinceMs: number;
  readonly #forgottenSessions: ReadonlySet<string>;
  readonly #inForce: ReadonlySet<string>;

  constructor({ project, excludeProjects = [], since }: LogFilters, forgotten: Forgotten) {
    this.#exclusions = excludeProjects.map((given) => ruleOf('excluded', given));
    this.#project = project === undefined ? undefined : ruleOf('outside', project);
    this.#sinceMs = since?.getTime() ?? Number.NEGATIVE_INFINITY;
    this.#forgottenSessions = new Set(Array.from(forgotten.sessions, (id) => markOf('session', id)));
    this.#inForce = new Set([
      ...this.#forgottenSessions,
      ...Array.from(forgotten.projects, (id) => markOf('project', id)),
      ...this.#exclusions.map(({ mark }) => mark),
      ...(this.#project ? [this.#project.mark] : []),
    ]);
  }

  marksOf({ session, projectId, isOf }: OpenedLog): string[] {
    return [
      markOf('session', session),
      markOf('project', projectId),
      ...this.#exclusions.flatMap(({ given, mark }) => (isOf(given) ? mark : [])),
      ...(this.#project && !isOf(this.#project.given) ? [this.#project.mark] : []),
    ];
  }

  /** False where `git init` could bring the log into the project that is asked for, though the log stays as it is. */
  marksLast({ cwd }: OpenedLog): boolean {
    return !this.#project || !namesFolderAbove(this.#project.given, cwd);
  }

  covers({ activeMs, marks }: PassedOverLog): boolean {
    return activeMs < this.#sinceMs || marks.some((mark) => this.#inForce.has(mark));
  }

  isOfForgottenSession({ marks }: PassedOverLog): boolean {
    return marks.some((mark) => this.#forgottenSessions.has(mark));
  }
}
