import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { orUndefined, realOrGiven } from '@touchstone/host';

/** A git checkout on this machine. */
export interface Repository {
  /** The top of this checkout, which may be a linked worktree. */
  readonly top: string;
  /** The top of the main checkout. */
  readonly root: string;
  /** What `originOf` makes of its remote. */
  readonly origin?: string;
  /** Its other remotes, such as a fork's upstream. */
  readonly otherRemotes: readonly string[];
  /** Tells its git folder from any other on this machine, and stays when the checkout is renamed. */
  readonly fingerprint?: string;
  /** The linked worktrees that git knows of, whether or not they are still there. */
  readonly worktrees: readonly string[];
}

/** How far a clone of a local clone is followed. */
const MOST_HOPS = 4;
const URL_FORM = /^[a-z][\w+.-]*:\/\/(?:[^/]*@)?(\[[^\]]+\]|[^/:]+)(?::\d*)?[/:](.+)$/i;
const SCP_FORM = /^(?:[^/]*@)?([^/\\:]{2,}):(.+)$/;

const textOf = (...path: string[]): string | undefined => orUndefined(() => readFileSync(join(...path), 'utf8'));

/** `host/owner/name`, whatever the protocol, port or credentials. Undefined for what is not the URL of a server. */
export function normaliseRemote(url: string): string | undefined {
  const text = url.trim().replace(/^\w+::/, '');
  const [, host, path] = (/^file:/i.test(text) ? null : (URL_FORM.exec(text) ?? SCP_FORM.exec(text))) ?? [];
  if (!host || !path) return undefined;
  const segments = path
    .replace(/[?#].*/, '')
    .replace(/\.git\/*$/i, '')
    .split('/')
    // Azure DevOps and Bitbucket Server put these in only one of a repository's two addresses.
    .filter((segment, index) => segment && segment !== '_git' && !(index === 0 && /^(?:v3|scm)$/.test(segment)));
  return [host.replace(/^(?:ssh|altssh|www)\./i, ''), ...segments].join('/').toLowerCase();
}

/** `.git` and `.bare` belong to the folder around them; `name.git` stands alone. */
function ownerOf(gitFolder: string): string {
  return basename(gitFolder).startsWith('.') ? dirname(gitFolder) : gitFolder;
}

/** The main checkout, and the folder with its config. A submodule has no `commondir`, and is a project of its own. */
function mainOf(top: string): { root: string; gitFolder: string } {
  const link = /^gitdir: (.+)/.exec(textOf(top, '.git') ?? '')?.[1];
  if (!link) return { root: top, gitFolder: existsSync(join(top, '.git')) ? join(top, '.git') : top };
  const own = resolve(top, link.trim());
  const shared = textOf(own, 'commondir')?.trim() ?? (/[\\/]worktrees[\\/][^\\/]+$/.test(own) ? '../..' : undefined);
  if (shared === undefined) return { root: top, gitFolder: own };
  return { root: ownerOf(resolve(own, shared)), gitFolder: resolve(own, shared) };
}

/** The URLs of the remotes, with that of `origin` first. */
function remotesIn(config: string): string[] {
  const remotes = config.split(/^\s*\[/m).flatMap((section) => {
    const name = /^remote\s+"(.*)"\s*\]/i.exec(section)?.[1];
    const url = /^\s*url\s*=\s*"?([^"\r\n]+)/im.exec(section)?.[1];
    return name !== undefined && url ? [{ name, url: url.replaceAll('\\\\', '\\').trim() }] : [];
  });
  return remotes.sort((a, b) => Number(b.name === 'origin') - Number(a.name === 'origin')).map(({ url }) => url);
}

/** A remote in its normal form. For a clone of a folder it is that folder's own remote, or else the folder's path. */
export function originOf(remote: string, base: string, hops = 0): string | undefined {
  const normal = normaliseRemote(remote);
  const path = orUndefined(() => fileURLToPath(remote)) ?? remote;
  if (normal || !(isAbsolute(path) || isAbsolute(base))) return normal;
  const source = realOrGiven(ownerOf(resolve(base, path)));
  const { root, origin } = hops < MOST_HOPS ? repositoryAt(source, hops + 1) : { root: source, origin: undefined };
  return origin ?? root;
}

/** Reads git's own files, so it needs no `git` and runs nothing that a repository has configured. */
export function repositoryAt(top: string, hops = 0): Repository {
  const { root, gitFolder } = mainOf(top);
  const [remote, ...others] = remotesIn(textOf(gitFolder, 'config') ?? '');
  const linked = join(gitFolder, 'worktrees');
  const worktrees = (orUndefined(() => readdirSync(linked)) ?? []).flatMap((name) => {
    const link = textOf(linked, name, 'gitdir')?.trim();
    return link ? dirname(resolve(linked, name, link)) : [];
  });
  const stats = orUndefined(() => statSync(gitFolder, { bigint: true }));
  return {
    top,
    root: realOrGiven(root),
    origin: remote && originOf(remote, root, hops),
    otherRemotes: others.flatMap((url) => normaliseRemote(url) ?? []),
    // An inode's number is given out again, so it counts only with a time of birth.
    fingerprint: stats?.birthtimeNs ? `${stats.ino} ${stats.birthtimeNs}` : undefined,
    worktrees,
  };
}

/** A folder and all its parents, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** The top of the git checkout that holds a path. The path itself need not exist. */
export function checkoutOf(path: string): string | undefined {
  return ancestorsOf(path).find((folder) => existsSync(join(folder, '.git')));
}
