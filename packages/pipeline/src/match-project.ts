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

/** Whether a name, an id or a path names this project. A path also names whatever is worked on beneath it. */
export function matchesProject(given: string, project: ProjectRef, redactor: Redactor, cwd?: string): boolean {
  if (given.toLowerCase() === project.name.toLowerCase() || given === project.id) return true;
  const folder = folderNamedBy(given);
  if (folder === undefined) {
    // Many names share one mask, so the working directory must bear a masked name out.
    return redactor.redact(given) === project.name && cwd?.includes(given) === true;
  }
  if (projectOf(folder, redactor).id === project.id) return true;
  return cwd !== undefined && (isInside(folder, cwd) || isInside(realOrGiven(folder), realOrGiven(cwd)));
}
