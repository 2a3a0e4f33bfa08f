import { posix } from 'node:path';
import type { Place } from './guard-rule.js';

const slashed = (path: string): string => path.replaceAll('\\', '/').replace(/^(?=[a-z]:\/)/i, '/');

/** A path as rules write it: from the project's root, else from `~`, else absolute. */
export function placePath(path: string, { root, cwd, home }: Place): string {
  const expanded = path.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, () => home);
  const whole = posix.resolve('/', slashed(cwd), slashed(expanded));
  const within = (folder: string): string | undefined => {
    const rest = posix.relative(posix.resolve('/', slashed(folder)), whole);
    return rest.split('/')[0] === '..' ? undefined : rest;
  };
  const [inProject, inHome] = [within(root), within(home)];
  if (inProject !== undefined) return inProject.replace(/^(?:\.claude\/|\.)worktrees\/[^/]+\//, '');
  return inHome === undefined ? whole : `~/${inHome}`;
}

/** Whether a placed path is the pattern's file, or lies in its folder. `*` stays within a name, and `**` does not. */
export function fitsPath(path: string, pattern: string): boolean {
  if (/^[~/]/.test(path) !== /^[~/]/.test(pattern)) return false;
  const wild = (part: string): string => ({ '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*' })[part] ?? `\\${part}`;
  return new RegExp(`^${pattern.replace(/\*\*\/|\*\*?|[.+?^${}()|[\]\\]/g, wild)}(?:/|$)`).test(path);
}
