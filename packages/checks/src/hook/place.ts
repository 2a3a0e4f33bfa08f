import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { homeFolder, orUndefined, realOrGiven } from '@touchstone/host';
import type { Place } from '../evaluate/call.js';

const upFrom = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))];

/** In a worktree or a submodule, `.git` is a file that names the real folder. A detached HEAD has no branch. */
function branchAt(checkout: string): string | undefined {
  const git = join(checkout, '.git');
  const folder = statSync(git).isFile()
    ? resolve(checkout, readFileSync(git, 'utf8').replace('gitdir:', '').trim())
    : git;
  const branch = /^ref: refs\/heads\/(.+)/.exec(readFileSync(join(folder, 'HEAD'), 'utf8'))?.[1];
  // A repository that keeps its references in tables has this in their place.
  return branch === '.invalid' ? undefined : branch;
}

/** Where a call is made. The root is spelt as the agent spells it, which may be through a link. */
export function placeOf(root: string, cwd: string): Place {
  const folders = upFrom(cwd);
  const checkout = folders.find((folder) => existsSync(join(folder, '.git')));
  return {
    root: folders.find((folder) => folder === root || realOrGiven(folder) === root) ?? root,
    cwd,
    home: homeFolder(),
    branch: checkout && orUndefined(() => branchAt(checkout)),
  };
}
