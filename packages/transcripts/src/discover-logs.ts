import { realpath, stat } from 'node:fs/promises';
import { absolutePath } from '@touchstone/host';
import { isMissing, LogPathError, pathError } from './errors.js';
import { LOG_FOLDERS } from './log-folders.js';
import { isCompressed, logKey } from './log-key.js';
import { expandHome, type MachineOptions, machineOf } from './machine.js';
import { isOwnCallFolder } from './own-call.js';
import type { Agent } from './types.js';
import { type FoundFile, type WalkRules, walkFiles } from './walk-files.js';

/** A file that may be a log. `peekLog` tells. */
export interface LogFile {
  /** Absolute, with links resolved. */
  readonly path: string;
  /** On disk. `logSize` gives what a compressed log holds. */
  readonly size: number;
  readonly mtimeMs: number;
}

export interface DiscoverOptions extends MachineOptions {
  /** Files, and folders to search. With none, the agents' own log folders are searched. */
  readonly paths?: readonly string[];
  /**
   * Told once of each folder or file, at any depth, that is there but cannot be looked at. The error names it and the
   * remedy, unredacted. The search goes on. It fails only if it finds nothing and cannot read one of `paths`, or,
   * where nobody is to be told, one of the agents' own folders.
   */
  readonly onUnreadable?: (path: string, error: LogPathError) => void;
}

const LOG_NAME = /\.jsonl(?:\.zst)?$/i;

/** The folders in which agents keep their logs, whether or not they exist. */
export function defaultLogFolders(options: MachineOptions & { readonly agent?: Agent } = {}): string[] {
  const finders = options.agent ? [LOG_FOLDERS[options.agent]] : Object.values(LOG_FOLDERS);
  return finders.flatMap((find) => find(machineOf(options)));
}

async function searchGiven(path: string, rules: WalkRules): Promise<FoundFile[]> {
  const stats = await stat(path);
  if (stats.isFile()) return [{ path, realPath: await realpath(path), size: stats.size, mtimeMs: stats.mtimeMs }];
  if (stats.isDirectory()) return walkFiles(path, rules);
  throw new LogPathError(`${path} is not a regular file or a folder; save the log to a file and give that.`);
}

async function search({ paths = [], onUnreadable, ...options }: DiscoverOptions): Promise<FoundFile[]> {
  // An unset shell variable would otherwise stand for the whole working directory.
  if (paths.includes('')) throw new LogPathError('A path is empty; give a log file or a folder of logs.');
  const machine = machineOf(options);
  const given = paths.length > 0;
  const roots = given ? paths.map((path) => absolutePath(expandHome(path, machine.home))) : defaultLogFolders(machine);
  const unreadable = new Map<string, LogPathError>();
  const note = (path: string, cause: unknown): unknown => unreadable.set(path, pathError(path, cause));
  const rules = { fileName: LOG_NAME, onUnreadable: note };
  const searches: FoundFile[][] = [];
  for (const root of roots) {
    try {
      searches.push(await (given ? searchGiven(root, rules) : walkFiles(root, { ...rules, skip: isOwnCallFolder })));
    } catch (error) {
      if (error instanceof LogPathError) throw error;
      if (!isMissing(error)) note(root, error);
      else if (given) throw pathError(root, error);
    }
  }
  const found = searches.flat();
  const failure = roots.map((root) => unreadable.get(root)).find(Boolean);
  if (failure && found.length === 0 && (given || !onUnreadable)) throw failure;
  for (const [path, error] of unreadable) onUnreadable?.(path, error);
  return found;
}

/** Of two copies of one log, the plain one is the one that grows. */
function isBetterCopy(file: LogFile, other: LogFile): boolean {
  const order = Number(isCompressed(other.path)) - Number(isCompressed(file.path)) || file.size - other.size;
  return order === 0 ? file.path < other.path : order > 0;
}

/** Lists `.jsonl` and `.jsonl.zst` files, each log once, sorted by path. It opens none of them. */
export async function discoverLogs(options: DiscoverOptions = {}): Promise<LogFile[]> {
  const files = new Map<string, LogFile>();
  for (const { realPath: path, size, mtimeMs } of await search(options)) {
    const key = logKey(path);
    const file = { path, size, mtimeMs };
    const other = files.get(key);
    if (!other || isBetterCopy(file, other)) files.set(key, file);
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
