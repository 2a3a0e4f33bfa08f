import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** The branch that is checked out in a folder, from git's own files. In a worktree, `.git` says where those are. */
export function checkedOut(folder: string): string | undefined {
  try {
    const git = join(folder, '.git');
    if (!existsSync(git))
      return existsSync(folder) && dirname(folder) !== folder ? checkedOut(dirname(folder)) : undefined;
    const own = statSync(git).isFile() ? resolve(folder, readFileSync(git, 'utf8').replace('gitdir:', '').trim()) : git;
    // A repository that keeps its refs in a table has a stand-in here.
    return /^ref: refs\/heads\/(?!\.invalid)(\S+)/.exec(readFileSync(join(own, 'HEAD'), 'utf8'))?.[1];
  } catch {
    return undefined;
  }
}
