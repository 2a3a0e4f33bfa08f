import { isAbsolute } from 'node:path';
import { homeFolder, realOrGiven } from '@touchstone/host';
import type { Redactor } from '@touchstone/redact';
import { digest } from '../records/event-keys.js';
import type { Project } from '../types.js';
import { checkoutOf, type Repository, repositoryAt } from './repository.js';

/** `repo/.claude/worktrees/x`, `repo/.git/worktrees/x`, `repo/.worktrees/x` and `repo.worktrees/x`. */
const WORKTREE = /(?:[\\/]\.(?:claude|git)[\\/]|[\\/]?\.)worktrees[\\/].+$/;
const WINDOWS_PATH = /^(?:[a-z]:|\\\\)/i;
const MAX_PATH_LENGTH = 4096;

/** What the disk, as it is today, says of a working directory. */
export interface Whereabouts {
  /** The main checkout of its repository, or else the folder itself, less what has the shape of a worktree. */
  readonly folder: string;
  readonly repository?: Repository;
}

export function whereIs(cwd: string): Whereabouts {
  const byShape = cwd.replace(WORKTREE, '');
  const trimmed = (folder: string): string => folder.replace(/(?<=[^:\\/])[\\/]+$/, '');
  if (!isAbsolute(cwd) || cwd.length > MAX_PATH_LENGTH) return { folder: trimmed(byShape) };
  const top = checkoutOf(realOrGiven(cwd)) ?? checkoutOf(realOrGiven(byShape));
  // A repository of dotfiles would otherwise swallow every plain folder in the home folder.
  if (top === undefined || top === realOrGiven(homeFolder())) return { folder: trimmed(realOrGiven(byShape)) };
  const repository = repositoryAt(top);
  return { folder: trimmed(repository.root), repository };
}

/** The id of the project that a folder or a normalised remote stands for. Stores and configs hold these. */
export function projectIdOf(folderOrRemote: string): string {
  return digest(
    WINDOWS_PATH.test(folderOrRemote) ? folderOrRemote.replaceAll('\\', '/').toLowerCase() : folderOrRemote,
  );
}

/**
 * The project that a working directory belongs to on disk: its repository, known by its remote, or else the folder.
 * The store also remembers folders that have gone, and the merges that the user made.
 */
export function projectOf(cwd: string | undefined, redactor: Redactor): Project {
  if (!cwd) return { id: projectIdOf(''), name: redactor.redact('unknown'), root: redactor.redact('') };
  const { folder, repository } = whereIs(cwd);
  const root = redactor.redact(folder);
  return {
    id: projectIdOf(repository?.origin ?? folder),
    // Taken from the redacted root, since the last segment of a home folder is the user's name.
    name: redactor.redact(root.split(/[\\/]/).findLast(Boolean) ?? root),
    root,
  };
}
