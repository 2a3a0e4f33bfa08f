import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { checkoutOf } from './checkout-of.js';
import { type GitEntry, type GitSnapshot, gitSnapshot } from './git-snapshot.js';
import { walkFiles } from './walk-files.js';

const MAX_FILE_BYTES = 1 << 20;
const MAX_LINKS = 8;
const MARKDOWN = /\.md$/i;

function decode(bytes: Buffer | undefined): string | undefined {
  if (!bytes || bytes.length > MAX_FILE_BYTES) return undefined;
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  return text.includes('\0') ? undefined : text.replaceAll('\r\n', '\n');
}

/** Text files as they stood at one time: from the disk where unchanged since, else from git. */
export class PastFiles {
  readonly #time: number;
  readonly #snapshots = new Map<string, Promise<GitSnapshot>>();

  constructor(time: number) {
    this.#time = time;
  }

  /** The Markdown files at or below some paths in a folder, now or then, in order of path. */
  async list(folder: string, names: readonly string[]): Promise<string[]> {
    const paths = names.map((name) => resolve(folder, name));
    const found = (await this.#committed(folder, paths)).map((entry) => entry.path);
    for (const path of paths) {
      const stats = await stat(path).catch(() => undefined);
      if (stats?.isFile()) found.push(path);
      if (!stats?.isDirectory()) continue;
      for (const file of await walkFiles(path, { fileName: MARKDOWN }).catch(() => [])) found.push(file.path);
    }
    return [...new Set(found)].filter((path) => MARKDOWN.test(path)).sort();
  }

  /** Undefined when the file did not exist then, is not text, or its text at that time cannot be known. */
  async read(path: string, links = 0): Promise<string | undefined> {
    if (links > MAX_LINKS) return undefined;
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isFile() && stats.mtimeMs <= this.#time) {
      return stats.size > MAX_FILE_BYTES ? undefined : decode(await readFile(path).catch(() => undefined));
    }
    const entry = (await this.#committed(dirname(path), [path])).find((each) => each.path === path);
    if (entry) {
      const text = decode(await entry.read());
      return entry.link && text ? this.read(resolve(dirname(path), text), links + 1) : text;
    }
    // A link into a repository of dotfiles has its history there.
    const target = await realpath(path).catch(() => path);
    return target === path ? undefined : this.read(target, links + 1);
  }

  async #committed(folder: string, paths: readonly string[]): Promise<GitEntry[]> {
    const checkout = checkoutOf(folder);
    if (!checkout) return [];
    const snapshot = this.#snapshots.get(checkout) ?? gitSnapshot(checkout, this.#time);
    this.#snapshots.set(checkout, snapshot);
    return (await snapshot)(paths);
  }
}
