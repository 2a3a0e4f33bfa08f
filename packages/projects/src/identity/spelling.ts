import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, posix } from 'node:path';
import { absolutePath, homeFolder, realOrGiven } from '@touchstone/host';
import { hasMask, MASK_PATTERN, type Redactor } from '@touchstone/redact';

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
  const folder = absolutePath(given);
  return [folder, folder.normalize('NFC'), folder.normalize('NFD')].find((path) => existsSync(path)) ?? folder;
}

export const lastName = (path: string): string => basename(path.replaceAll('\\', '/')) || path;

function namesFitting(folder: string, masked: string): string[] {
  const pieces = masked.split(MASK_PATTERN);
  try {
    return readdirSync(folder).filter((name) => name.startsWith(pieces[0] ?? '') && name.endsWith(pieces.at(-1) ?? ''));
  } catch {
    return [];
  }
}

/** The paths on this machine that a stored one may stand for. The caller tells them apart by the stored hash. */
export function unmaskPath(masked: string, redactor: Redactor): string[] {
  if (!isAbsolute(masked)) return [];
  const home = redactor.redact(homeFolder());
  const start = masked.startsWith(home) && hasMask(home) ? { real: homeFolder(), shown: home } : undefined;
  const { root } = parse(masked);
  return masked
    .slice((start?.shown ?? root).length)
    .split(/[\\/]/)
    .reduce(
      (folders, name) =>
        folders
          .flatMap((folder) => (hasMask(name) ? namesFitting(folder, name) : [name]).map((one) => join(folder, one)))
          .filter((path) => existsSync(path)),
      [start?.real ?? root],
    );
}
