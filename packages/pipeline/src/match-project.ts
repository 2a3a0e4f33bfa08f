import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, relative, resolve } from 'node:path';
import type { Redactor } from '@touchstone/redact';
import { projectOf } from '@touchstone/transcripts';

export interface ProjectRef {
  readonly id: string;
  readonly name: string;
}

/** Whether a path is this folder or lies beneath it. */
export function isInside(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return !isAbsolute(rest) && rest.split(/[\\/]/)[0] !== '..';
}

function realOrGiven(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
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
