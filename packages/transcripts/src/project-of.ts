import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Redactor } from '@touchstone/redact';
import { checkoutOf } from './checkout-of.js';
import { digest } from './digest.js';
import { realOrGiven } from './paths.js';
import type { Project } from './types.js';

/** `repo/.claude/worktrees/x`, `repo/.git/worktrees/x`, `repo/.worktrees/x` and `repo.worktrees/x`. */
const WORKTREE = /(?:[\\/]\.(?:claude|git)[\\/]|[\\/]?\.)worktrees[\\/].+$/;
const WINDOWS_PATH = /^(?:[a-z]:|\\\\)/i;
const MAX_PATH_LENGTH = 4096;

const roots = new Map<string, string>();

function attempt(action: () => string): string | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The main checkout of a linked worktree. A submodule has no `commondir`, and is a project of its own. */
function mainCheckout(checkout: string): string {
  const link = /^gitdir: (.+)/.exec(attempt(() => readFileSync(join(checkout, '.git'), 'utf8')) ?? '')?.[1];
  if (!link) return checkout;
  const gitFolder = resolve(checkout, link.trim());
  const shared = attempt(() => readFileSync(join(gitFolder, 'commondir'), 'utf8'));
  if (shared === undefined) {
    return /[\\/]worktrees[\\/][^\\/]+$/.test(gitFolder) ? ownerOf(resolve(gitFolder, '../..')) : checkout;
  }
  return ownerOf(resolve(gitFolder, shared.trim()));
}

/** `.git` and `.bare` belong to the folder around them; `name.git` stands alone. */
function ownerOf(gitFolder: string): string {
  return basename(gitFolder).startsWith('.') ? dirname(gitFolder) : gitFolder;
}

function findRoot(cwd: string): string {
  const byShape = cwd.replace(WORKTREE, '');
  if (!isAbsolute(cwd) || cwd.length > MAX_PATH_LENGTH) return byShape;
  const checkout = checkoutOf(realOrGiven(cwd)) ?? checkoutOf(realOrGiven(byShape));
  // A repository of dotfiles would otherwise swallow every plain folder in the home folder.
  const usable = checkout !== undefined && checkout !== realOrGiven(homedir());
  return realOrGiven(usable ? mainCheckout(checkout) : byShape);
}

/** The project that a working directory belongs to: its repository, or else the folder itself. */
export function projectOf(cwd: string | undefined, redactor: Redactor): Project {
  if (!cwd) return { id: digest(''), name: redactor.redact('unknown'), root: redactor.redact('') };
  const found = roots.get(cwd) ?? findRoot(cwd).replace(/(?<=[^:\\/])[\\/]+$/, '');
  roots.set(cwd, found);
  const root = redactor.redact(found);
  return {
    id: digest(WINDOWS_PATH.test(found) ? found.replaceAll('\\', '/').toLowerCase() : found),
    // Taken from the redacted root, since the last segment of a home folder is the user's name.
    name: redactor.redact(root.split(/[\\/]/).findLast(Boolean) ?? root),
    root,
  };
}
