import { hash } from 'node:crypto';
import { realOrGiven } from '@touchstone/host';
import type { Forgotten, PassedOverLog } from '@touchstone/ledger';
import { folded, folderNamedBy } from '@touchstone/projects';
import { checkoutOf } from '@touchstone/transcripts';

/** The parts of a selection that a note on a log can answer. */
export interface LogFilters {
  /** A project's name or path. */
  readonly project?: string;
  readonly excludeProjects?: readonly string[];
  /** Leaves out the sessions that a program ran. */
  readonly excludeAutomated?: boolean;
  /** Only sessions that were active at or after this time. */
  readonly since?: Date;
}

interface OpenedLog {
  readonly session: string;
  readonly projectId: string;
  readonly cwd: string | undefined;
  readonly automated?: boolean;
  /** The entries of `excludeProjects` that are to leave it out for as long as they stand. */
  readonly excludedBy: readonly string[];
  /** It is not in the project that is asked for. */
  readonly outside: boolean;
}

function markOf(...words: string[]): string {
  return hash('sha256', words.join('\n'), 'base64').slice(0, 12);
}

/** A name, or a path and where it leads, since `.`, a link or a new repository may change that. */
function meaningOf(given: string): string[] {
  const folder = folderNamedBy(given);
  if (folder === undefined) return [given];
  const real = realOrGiven(folder);
  return [given, folder, real, checkoutOf(real) ?? ''];
}

/**
 * Decides which logs a pass leaves alone. Each reason that could apply to a log is a mark, a hash that gives no name
 * away. A log is passed over only while one of its marks is in force. They hold until it changes, except that an
 * exclusion's mark holds whatever becomes of the log or its folder.
 */
export class PassOver {
  readonly #project: string | undefined;
  readonly #outside: string[];
  readonly #sinceMs: number;
  readonly #forgottenSessions: ReadonlySet<string>;
  readonly #exclusions: ReadonlySet<string>;
  readonly #inForce: ReadonlySet<string>;

  /** `links` say which projects are one. */
  constructor(filters: LogFilters, forgotten: Forgotten, links: readonly string[]) {
    const { project, excludeProjects = [], excludeAutomated, since } = filters;
    this.#project = project;
    this.#outside = project === undefined ? [] : [markOf('elsewhere', ...meaningOf(project), ...links.toSorted())];
    this.#sinceMs = since?.getTime() ?? Number.NEGATIVE_INFINITY;
    this.#forgottenSessions = new Set(Array.from(forgotten.sessions, (id) => markOf('session', id)));
    // Stores of version 1 marked a path by where it led.
    this.#exclusions = new Set(
      excludeProjects.flatMap((given) => [markOf('excluded', given), markOf('excluded', ...meaningOf(given))]),
    );
    this.#inForce = new Set([
      ...this.#forgottenSessions,
      ...Array.from(forgotten.projects, (id) => markOf('project', id)),
      ...this.#exclusions,
      ...this.#outside,
      ...(excludeAutomated ? [markOf('automated')] : []),
    ]);
  }

  /** A log's marks, with those that last from an `earlier` note. */
  marksOf({ session, projectId, automated, excludedBy, outside }: OpenedLog, earlier?: PassedOverLog): string[] {
    const isSameSession = earlier?.marks.includes(markOf('session', session));
    const marks = [
      markOf('session', session),
      markOf('project', projectId),
      ...excludedBy.map((given) => markOf('excluded', given)),
      ...(isSameSession ? (earlier?.marks.filter((mark) => this.#exclusions.has(mark)) ?? []) : []),
      ...(outside ? this.#outside : []),
      ...(automated ? [markOf('automated')] : []),
    ];
    return [...new Set(marks)];
  }

  /** False where `git init` could bring the log into the project that is asked for, though the log stays as it is. */
  marksLast({ cwd = '', outside }: OpenedLog): boolean {
    const names = [cwd, realOrGiven(cwd)].flatMap((path) => folded(path).split(/[\\/]/));
    return !outside || !names.includes(folded(this.#project ?? ''));
  }

  covers({ activeMs, marks }: PassedOverLog): boolean {
    return activeMs < this.#sinceMs || marks.some((mark) => this.#inForce.has(mark));
  }

  isOfForgottenSession({ marks }: PassedOverLog): boolean {
    return marks.some((mark) => this.#forgottenSessions.has(mark));
  }
}
