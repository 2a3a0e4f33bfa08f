import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Redactor } from '@touchstone/redact';
import { isInside, projectOf, realOrGiven } from '@touchstone/transcripts';

export interface ProjectRef {
  readonly id: string;
  readonly name: string;
}

/** Undefined for a project's name or id. */
export function folderNamedBy(given: string): string | undefined {
  return /[\\/]|^(?:~|\.\.?)$/.test(given) ? resolve(given.replace(/^~(?=$|[\\/])/, () => homedir())) : undefined;
}

/** An accent can be one character or two. Keyboards type the first, and macOS often stores the second. */
const composed = (text: string): string => text.normalize('NFC');

const isSameName = (one: string, other: string): boolean =>
  composed(one).toLowerCase() === composed(other).toLowerCase();

/** Whether a name, an id or a path names this project. A path also names whatever is worked on beneath it. */
export function matchesProject(given: string, project: ProjectRef, redactor: Redactor, cwd?: string): boolean {
  if (isSameName(given, project.name) || given === project.id) return true;
  const folder = folderNamedBy(given);
  if (folder === undefined) {
    // Many names share one mask, so the working directory must bear a masked name out.
    return redactor.redact(given) === project.name && cwd?.includes(given) === true;
  }
  const holds = (outer: string, inner: string): boolean => isInside(composed(outer), composed(inner));
  return [...new Set([folder, composed(folder), folder.normalize('NFD')])].some(
    (spelling) =>
      projectOf(spelling, redactor).id === project.id ||
      (cwd !== undefined && (holds(spelling, cwd) || holds(realOrGiven(spelling), realOrGiven(cwd)))),
  );
}

/** Whether a name would stand for this working directory's project, were a repository made or removed around it. */
export function namesFolderAbove(given: string, cwd = ''): boolean {
  return [cwd, realOrGiven(cwd)].some((path) => path.split(/[\\/]/).some((name) => isSameName(given, name)));
}
