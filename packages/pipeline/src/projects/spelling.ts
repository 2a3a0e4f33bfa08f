import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, posix, resolve } from 'node:path';
import { realOrGiven } from '@touchstone/transcripts';

/** Paths on Windows and macOS, where letter case does not count. */
const CASELESS = /^(?:[a-z]:|\/\/|\/(?:Users|Volumes)\/)/i;
const FOREIGN_ABSOLUTE = /^(?:[a-z]:[\\/]|\\\\)/i;

/** A name as it is compared. An accent can be one character or two: keyboards type the first, macOS stores the second. */
export const folded = (name: string): string => name.normalize('NFC').toLowerCase();

/** One spelling for a folder, whichever platform or shell wrote it. It is for comparing, and may not be a real path. */
export function spell(path: string): string {
  const slashed = path
    .normalize('NFC')
    .replaceAll('\\', '/')
    .replace(/^\/\/\?\/(UNC\/)?/i, (_, share) => (share ? '//' : ''))
    .replace(/^\/\/wsl(?:\$|\.localhost)\/[^/]+/i, '')
    .replace(/^\/(?:mnt\/|cygdrive\/)?([a-z]):?(?=\/)/i, '$1:')
    .replace(/^\/(?:private(?=\/(?:tmp|var)\b)|System\/Volumes\/Data(?=\/))/, '');
  const tidy = posix.normalize(slashed).replace(/(?<=.)\/$/, '');
  return CASELESS.test(slashed) ? tidy.toLowerCase() : tidy;
}

/** A spelt path and its parents, nearest first, short of the root. */
export function foldersUp(spelt: string): string[] {
  const parts = spelt.split('/').slice(0, 100);
  return parts.map((_, up) => parts.slice(0, parts.length - up).join('/')).filter(Boolean);
}

/** The nearest folder on a path that exists on this machine. */
export function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

/** The spellings of a path: as given, and with the links resolved in as much of it as exists. */
export function spellings(path: string): string[] {
  if (!isAbsolute(path) || path.length > 4096) return [spell(path)];
  const existing = nearestExisting(path);
  return [...new Set([spell(join(realOrGiven(existing), path.slice(existing.length))), spell(path)])];
}

/** The folder that the user means, or undefined for a project's name or id. */
export function folderNamedBy(given: string): string | undefined {
  if (FOREIGN_ABSOLUTE.test(given) && !isAbsolute(given)) return given;
  if (!/[\\/]|^(?:~|\.\.?)$/.test(given)) return undefined;
  const folder = resolve(given.replace(/^~(?=$|[\\/])/, () => homedir()));
  return [folder, folder.normalize('NFC'), folder.normalize('NFD')].find((path) => existsSync(path)) ?? folder;
}

export const lastName = (path: string): string => basename(path.replaceAll('\\', '/')) || path;
