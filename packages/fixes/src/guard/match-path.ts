import { posix } from 'node:path';

export { placePath } from '@touchstone/checks';

/** Whether a placed path is the pattern's file, or lies in its folder. `*` stays within a name, and `**` does not. */
export function fitsPath(path: string, pattern: string, platform: string = process.platform): boolean {
  if (/^[~/]/.test(path) !== /^[~/]/.test(pattern)) return false;
  const wild = (part: string): string => ({ '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*' })[part] ?? `\\${part}`;
  const flags = platform === 'darwin' || platform === 'win32' ? 'i' : '';
  return new RegExp(`^${pattern.replace(/\*\*\/|\*\*?|[.+?^${}()|[\]\\]/g, wild)}(?:/|$)`, flags).test(path);
}

/** The same for a path that a command names, where `.env*` stands for `.env` too. */
export function reachesPath(path: string, pattern: string): boolean {
  const [name, wanted] = [posix.basename(path), posix.basename(pattern)];
  const expands = /^[^*]+\*/.test(name) && fitsPath(wanted, name);
  return fitsPath(path, pattern) || (expands && fitsPath(posix.join(posix.dirname(path), wanted), pattern));
}
