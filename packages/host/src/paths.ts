import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { orUndefined } from './errors.js';
import { type Environment, environment, homeFolder, isInOwnFolder, workingFolder } from './surroundings.js';

/** Replaces a leading `~` with the home folder, which shells do not do inside quotes or files. */
export function expandHome(path: string, env: Environment = environment()): string {
  return /^~(?:$|[\\/])/.test(path) ? join(homeFolder(env), path.slice(2)) : path;
}

/** A path as the user gave it, made absolute. */
export function absolutePath(given: string, env: Environment = environment()): string {
  const path = expandHome(given, env);
  return isAbsolute(path) ? resolve(path) : resolve(workingFolder(), path);
}

/** A path as the user gave it, in the shortest form that Node can open: relative only in the process's own folder. */
export function usablePath(given: string): string {
  return given === '' || isInOwnFolder() ? expandHome(given) : absolutePath(given);
}

/** A path with its links resolved, if it exists. */
export function realOrGiven(path: string): string {
  return orUndefined(() => realpathSync.native(path)) ?? path;
}

/** Whether a path is this folder or lies beneath it. Links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return !isAbsolute(rest) && rest.split(/[\\/]/)[0] !== '..';
}
