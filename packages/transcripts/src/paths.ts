import { realpathSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';

/** A path with its links resolved, if it exists. */
export function realOrGiven(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** Whether a path is this folder or lies beneath it. Links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return !isAbsolute(rest) && rest.split(/[\\/]/)[0] !== '..';
}
