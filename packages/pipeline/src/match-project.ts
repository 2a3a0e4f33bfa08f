import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Redactor } from '@touchstone/redact';
import { isInside, projectOf, realOrGiven } from '@touchstone/transcripts';

export interface ProjectRef {
  readonly id: string;
  readonly name: string;
}

/** Whether a name, an id or a path names this project. A path also names whatever is worked on beneath it. */
export function matchesProject(given: string, project: ProjectRef, redactor: Redactor, cwd?: string): boolean {
  if (given.toLowerCase() === project.name.toLowerCase() || given === project.id) return true;
  if (!/[\\/]|^(?:~|\.\.?)$/.test(given)) {
    // Many names share one mask, so the working directory must bear a masked name out.
    return redactor.redact(given) === project.name && cwd?.includes(given) === true;
  }
  const folder = resolve(given.replace(/^~(?=$|[\\/])/, () => homedir()));
  if (projectOf(folder, redactor).id === project.id) return true;
  return cwd !== undefined && (isInside(folder, cwd) || isInside(realOrGiven(folder), realOrGiven(cwd)));
}
