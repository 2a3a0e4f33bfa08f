import { isAbsolute, relative, resolve } from 'node:path';
import type { Redactor } from '@touchstone/redact';
import { projectOf } from '@touchstone/transcripts';

export interface ProjectRef {
  readonly id: string;
  readonly name: string;
}

function isInside(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return !isAbsolute(rest) && rest.split(/[\\/]/)[0] !== '..';
}

/** Whether a name, an id or a path names this project. A path also names whatever is worked on beneath it. */
export function matchesProject(given: string, project: ProjectRef, redactor: Redactor, cwd?: string): boolean {
  if (given.toLowerCase() === project.name.toLowerCase() || given === project.id) return true;
  if (!/[\\/]|^\.\.?$/.test(given)) return false;
  const folder = resolve(given);
  return projectOf(folder, redactor).id === project.id || (cwd !== undefined && isInside(folder, cwd));
}
