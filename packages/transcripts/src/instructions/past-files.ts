import { execFile } from 'node:child_process';
import type { Stats } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { devNull } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { decodeText, environment, isInside } from '@touchstone/host';
import { walkFiles } from '../files/walk-files.js';
import { checkoutOf } from '../projects/repository.js';

/** A file in a commit. The blob of a link holds its target. */
export interface GitEntry {
  readonly path: string;
  readonly link: boolean;
  read(): Promise<Buffer | undefined>;
}

/** Lists the files at or below some paths of a checkout. */
export type GitSnapshot = (paths: readonly string[]) => Promise<GitEntry[]>;

/** A repository's own settings must not get to run a program or reach the network. */
const INERT = ['core.fsmonitor=false', `core.hooksPath=${devNull}`, 'protocol.allow=never'];

/** Undefined when git is absent or fails: the history is then unknown, which is no error. */
function git(checkout: string, command: readonly string[]): Promise<Buffer | undefined> {
  // An inherited GIT_DIR, as inside a git hook, would point at another repository.
  const inherited = Object.entries(environment()).filter(([name]) => !name.startsWith('GIT_'));
  const env = { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  const flags = ['-C', checkout, '--literal-pathspecs', ...INERT.flatMap((setting) => ['-c', setting])];
  const options = { env, encoding: 'buffer', timeout: 20_000, maxBuffer: 8 << 20, windowsHide: true } as const;
  return new Promise((resolve) => {
    execFile('git', [...flags, ...command], options, (error, stdout) => resolve(error ? undefined : stdout));
  });
}

/** The checked-out branch as it stood at a time. It lists nothing if the branch had no commit by then. */
async function gitSnapshot(checkout: string, time: number): Promise<GitSnapshot> {
  // Commit times are whole seconds, so one in the same second may be the later.
  const before = `--min-age=${Math.floor(time / 1000) - 1}`;
  // First parents only: a rule on a side branch was not in force until the merge.
  const commit = (await git(checkout, ['rev-list', '-1', '--first-parent', before, 'HEAD', '--']))?.toString().trim();
  return async (paths) => {
    if (!commit) return [];
    const names = paths.map((path) => relative(checkout, path).replaceAll(sep, '/'));
    const listing = (await git(checkout, ['ls-tree', '-r', '-z', commit, '--', ...names]))?.toString() ?? '';
    return [...listing.matchAll(/(\d+) blob (\w+)\t([^\0]+)\0/g)].map(([, mode, blob = '', name = '']) => ({
      path: join(checkout, name),
      link: mode === '120000',
      read: () => git(checkout, ['cat-file', 'blob', blob]),
    }));
  };
}

const MAX_FILE_BYTES = 1 << 20;
const MAX_LINKS = 8;
const MARKDOWN = /\.md$/i;

function decode(bytes: Buffer | undefined): string | undefined {
  if (!bytes || bytes.length > MAX_FILE_BYTES) return undefined;
  const text = decodeText(bytes);
  return text.includes('\0') ? undefined : text.replaceAll('\r\n', '\n');
}

export interface PastOptions {
  /** Nothing outside this folder is read. */
  readonly within?: string;
  /** The disk tells nothing of that time, as in a clone other than the session's. */
  readonly onlyCommitted?: boolean;
}

/** Text files as they stood at one time: from the disk where unchanged since, else from git. */
export class PastFiles {
  readonly #time: number;
  readonly #options: PastOptions;
  readonly #snapshots = new Map<string, Promise<GitSnapshot>>();

  constructor(time: number, options: PastOptions = {}) {
    this.#time = time;
    this.#options = options;
  }

  /** Whether a file had any text then, even if that text is unknown or may not be read. */
  async hadText(path: string): Promise<boolean> {
    const text = await this.read(path);
    if (text !== undefined) return text.trim() !== '';
    const stats = await this.#stat(path);
    if (!stats?.size) return false;
    return Math.min(stats.birthtimeMs || Number.POSITIVE_INFINITY, stats.mtimeMs) <= this.#time;
  }

  /** The Markdown files at or below some paths in a folder, now or then, in order of path. */
  async list(folder: string, names: readonly string[], fileName = MARKDOWN): Promise<string[]> {
    const paths = names.map((name) => resolve(folder, name));
    const found = (await this.#committed(folder, paths)).map((entry) => entry.path);
    for (const path of paths) {
      const stats = await this.#stat(path);
      if (stats?.isFile()) found.push(path);
      if (!stats?.isDirectory()) continue;
      for (const file of await walkFiles(path, { fileName }).catch(() => [])) found.push(file.path);
    }
    return [...new Set(found)].filter((path) => fileName.test(path)).sort();
  }

  /** Undefined when the file did not exist then, is not text, or its text at that time cannot be known. */
  async read(path: string, links = 0): Promise<string | undefined> {
    const { within, onlyCommitted } = this.#options;
    const target = onlyCommitted ? path : await realpath(path).catch(() => path);
    if (links > MAX_LINKS || (within && !isInside(within, target))) return undefined;
    const stats = await this.#stat(path);
    if (stats?.isFile() && stats.mtimeMs <= this.#time) {
      return stats.size > MAX_FILE_BYTES ? undefined : decode(await readFile(path).catch(() => undefined));
    }
    const entry = (await this.#committed(dirname(path), [path])).find((each) => each.path === path);
    if (entry) {
      const text = decode(await entry.read());
      return entry.link && text ? this.read(resolve(dirname(path), text), links + 1) : text;
    }
    // A link into a repository of dotfiles has its history there.
    return target === path ? undefined : this.read(target, links + 1);
  }

  async #stat(path: string): Promise<Stats | undefined> {
    return this.#options.onlyCommitted ? undefined : stat(path).catch(() => undefined);
  }

  async #committed(folder: string, paths: readonly string[]): Promise<GitEntry[]> {
    const checkout = checkoutOf(folder);
    if (!checkout) return [];
    const snapshot = this.#snapshots.get(checkout) ?? gitSnapshot(checkout, this.#time);
    this.#snapshots.set(checkout, snapshot);
    return (await snapshot)(paths);
  }
}
