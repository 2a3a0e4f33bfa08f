import { posix } from 'node:path';
import type { Place } from './guard-rule.js';

const DRIVE = /^(?=[a-z]:[\\/])/i;

/** A path as rules write it: from the project's root, else from `~`, else absolute. */
export function placePath(path: string, { root, cwd, home }: Place): string {
  const windows = DRIVE.test(root);
  const slashed = (given: string): string =>
    // Git Bash writes `C:\` as `/c/`.
    (windows ? given.replace(/^\/([a-z])\//i, '$1:/') : given).replaceAll('\\', '/').replace(DRIVE, '/');
  const folded = (name = ''): string => (windows ? name.toLowerCase() : name);
  const expanded = path.replace(/^(?:~|\$HOME|\$\{HOME\}|\$env:USERPROFILE)(?=[\\/]|$)/, () => home);
  const whole = posix.resolve('/', slashed(cwd), slashed(expanded));
  const names = whole.split('/').filter(Boolean);
  const within = (folder: string): string | undefined => {
    const start = posix.resolve('/', slashed(folder)).split('/').filter(Boolean);
    const inside = start.every((name, index) => folded(name) === folded(names[index]));
    return inside ? names.slice(start.length).join('/') : undefined;
  };
  const [inProject, inHome] = [within(root), within(home)];
  if (inProject !== undefined) return inProject.replace(/^(?:\.claude\/|\.)worktrees\/[^/]+\//, '');
  return inHome === undefined ? whole : `~/${inHome}`;
}

/** Whether a placed path is the pattern's file, or lies in its folder. `*` stays within a name, and `**` does not. */
export function fitsPath(path: string, pattern: string, platform: string = process.platform): boolean {
  if (/^[~/]/.test(path) !== /^[~/]/.test(pattern)) return false;
  const wild = (part: string): string => ({ '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*' })[part] ?? `\\${part}`;
  const flags = platform === 'darwin' || platform === 'win32' ? 'i' : '';
  return new RegExp(`^${pattern.replace(/\*\*\/|\*\*?|[.+?^${}()|[\]\\]/g, wild)}(?:/|$)`, flags).test(path);
}
