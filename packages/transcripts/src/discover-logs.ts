import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { isMissing, LogPathError, pathError } from './errors.js';
import { LOG_FOLDERS } from './log-folders.js';
import { isCompressed, logKey } from './log-key.js';
import { expandHome, type MachineOptions, machineOf } from './machine.js';
import { isOwnCallFolder } from './own-call.js';
import type { Agent } from './types.js';
import { type FoundFile, walkFiles } from './walk-files.js';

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
}

const LOG_NAME = /\.jsonl(?:\.zst)?$/i;

/** The folders in which agents keep their logs, whether or not they exist. */
export function defaultLogFolders(options: MachineOptions & { readonly agent?: Agent } = {}): string[] {
  const finders = options.agent ? [LOG_FOLDERS[options.agent]] : Object.values(LOG_FOLDERS);
  return finders.flatMap((find) => find(machineOf(options)));
}

async function searchDefault(folder: string): Promise<FoundFile[]> {
  try {
    return await walkFiles(folder, { fileName: LOG_NAME, skip: isOwnCallFolder });
  } catch (error) {
    if (isMissing(error)) return [];
    throw pathError(folder, error);
  }
}

async function searchGiven(given: string, home: string): Promise<FoundFile[]> {
  // An unset shell variable would otherwise stand for the whole working directory.
  if (given === '') throw new LogPathError('A path is empty; give a log file or a folder of logs.');
  const path = resolve(expandHome(given, home));
  try {
    const stats = await stat(path);
    if (stats.isFile()) return [{ path, realPath: await realpath(path), size: stats.size, mtimeMs: stats.mtimeMs }];
    if (stats.isDirectory()) return await walkFiles(path, { fileName: LOG_NAME });
  } catch (error) {
    throw pathError(path, error);
  }
  throw new LogPathError(`${path} is not a regular file or a folder; save the log to a file and give that.`);
}

/** Of two copies of one log, the plain one is the one that grows. */
function isBetterCopy(file: LogFile, other: LogFile): boolean {
  const order = Number(isCompressed(other.path)) - Number(isCompressed(file.path)) || file.size - other.size;
  return order === 0 ? file.path < other.path : order > 0;
}

/** Lists `.jsonl` and `.jsonl.zst` files, each log once, sorted by path. It opens none of them. */
export async function discoverLogs(options: DiscoverOptions = {}): Promise<LogFile[]> {
  const machine = machineOf(options);
  const searches = options.paths?.length
    ? options.paths.map((path) => searchGiven(path, machine.home))
    : defaultLogFolders(machine).map(searchDefault);
  const files = new Map<string, LogFile>();
  for (const found of await Promise.all(searches)) {
    for (const { realPath: path, size, mtimeMs } of found) {
      const key = logKey(path);
      const file = { path, size, mtimeMs };
      const other = files.get(key);
      if (!other || isBetterCopy(file, other)) files.set(key, file);
    }
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
