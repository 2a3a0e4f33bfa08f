import { statSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { absolutePath } from '@touchstone/host';
import { logKey, SOURCES, sourceOf } from '../agents/sources.js';
import { isCompressed } from '../files/decompress.js';
import { type FoundFile, isMissing, LogPathError, pathError, type WalkRules, walkFiles } from '../files/walk-files.js';
import { type MachineOptions, machineOf, type SessionSource } from '../source.js';
import type { Agent, LogFile } from '../types.js';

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

function namesOf(sources: readonly SessionSource[]): RegExp {
  const suffixes = new Set(sources.flatMap((source) => source.suffixes));
  return new RegExp(`(?:${[...suffixes].join('|').replaceAll('.', '\\.')})$`, 'i');
}

/** The sources that may keep many sessions in a file of this name. */
function keepersOf(file: string): SessionSource[] {
  const name = file.toLowerCase();
  return SOURCES.filter(({ sessionsIn, suffixes }) => sessionsIn && suffixes.some((suffix) => name.endsWith(suffix)));
}

/** The file that a log is in and, if it is one session of many there, the sources that may keep it. */
export function placeOf(path: string): { readonly file: string; readonly keepers?: readonly SessionSource[] } {
  const file = path.replace(/#[^#\\/]+$/, '');
  const keepers = file === path ? [] : keepersOf(file);
  return keepers.length > 0 ? { file, keepers } : { file: path };
}

/** The sessions that a file holds, if it is of a kind that holds many. */
export function sessionsIn(file: string): LogFile[] | undefined {
  for (const source of keepersOf(file)) {
    const sessions = source.sessionsIn?.(file);
    if (sessions) return sessions.map(({ id, ...stamp }) => ({ path: `${file}#${encodeURIComponent(id)}`, ...stamp }));
  }
  return undefined;
}

/** The size with which a log would now be listed. Undefined if it has gone from its file, and throws if that has. */
export function listedSize(path: string): number | undefined {
  const { file, keepers } = placeOf(path);
  const { size } = statSync(file);
  return keepers ? sessionsIn(file)?.find((session) => session.path === path)?.size : size;
}

/** The folders in which agents keep their logs, whether or not they exist. */
export function defaultLogFolders(options: MachineOptions & { readonly agent?: Agent } = {}): string[] {
  const machine = machineOf(options);
  return (options.agent ? [sourceOf(options.agent)] : SOURCES).flatMap((source) => source.folders(machine));
}

/** A file is taken as it is. In a folder, a file must be one that some source may want. */
async function filesAt(
  path: string,
  sources: readonly SessionSource[],
  rules: Omit<WalkRules, 'fileName'>,
): Promise<FoundFile[]> {
  const stats = await stat(path);
  if (stats.isFile()) return [{ path, realPath: await realpath(path), size: stats.size, mtimeMs: stats.mtimeMs }];
  if (!stats.isDirectory())
    throw new LogPathError(`${path} is not a regular file or a folder; save the log to a file and give that.`);
  const tests = sources.map((source) => ({ source, names: namesOf([source]) }));
  return (await walkFiles(path, { ...rules, fileName: namesOf(sources) })).filter((file) =>
    tests.some(({ source, names }) => names.test(file.path) && (source.mayBeLog?.(file.path) ?? true)),
  );
}

async function search({ paths = [], onUnreadable, ...options }: DiscoverOptions): Promise<LogFile[]> {
  // An unset shell variable would otherwise stand for the whole working directory.
  if (paths.includes('')) throw new LogPathError('A path is empty; give a log file or a folder of logs.');
  const machine = machineOf(options);
  const given = paths.length > 0;
  const roots = given
    ? paths.map((path) => ({ root: absolutePath(path, machine.env), sources: SOURCES }))
    : SOURCES.flatMap((source) => source.folders(machine).map((root) => ({ root, sources: [source] })));
  const unreadable = new Map<string, LogPathError>();
  const note = (path: string, cause: unknown): unknown =>
    unreadable.set(path, cause instanceof LogPathError ? cause : pathError(path, cause));
  const logsIn = ({ realPath: path, size, mtimeMs }: FoundFile): LogFile[] => {
    try {
      return sessionsIn(path) ?? [{ path, size, mtimeMs }];
    } catch (error) {
      note(path, error);
      return [];
    }
  };
  const searches: LogFile[][] = [];
  for (const { root, sources } of roots) {
    const { file, keepers } = placeOf(root);
    try {
      const files = await filesAt(file, sources, { onUnreadable: note, skip: given ? undefined : isOwnCallFolder });
      searches.push(files.flatMap(logsIn).filter(({ path }) => !keepers || path.endsWith(root.slice(file.length))));
    } catch (error) {
      if (error instanceof LogPathError && given) throw error;
      if (!isMissing(error)) note(root, error);
      else if (given) throw pathError(root, error);
    }
  }
  const found = searches.flat();
  const failure = roots.map(({ root }) => unreadable.get(root)).find(Boolean);
  if (failure && found.length === 0 && (given || !onUnreadable)) throw failure;
  for (const [path, error] of unreadable) onUnreadable?.(path, error);
  return found;
}

/** Of two copies of one log, the plain one is the one that grows. */
function isBetterCopy(file: LogFile, other: LogFile): boolean {
  const order = Number(isCompressed(other.path)) - Number(isCompressed(file.path)) || file.size - other.size;
  return order === 0 ? file.path < other.path : order > 0;
}

/** Lists the sessions of every source, each once, sorted by path. It reads none of them. */
export async function discoverLogs(options: DiscoverOptions = {}): Promise<LogFile[]> {
  const files = new Map<string, LogFile>();
  for (const file of await search(options)) {
    const key = logKey(file.path);
    const other = files.get(key);
    if (!other || isBetterCopy(file, other)) files.set(key, file);
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

const PREFIX = 'touchstone-judge-';

/** Whether a working directory is one in which the judge runs its own `claude` child. */
export function isOwnCall(cwd: string | undefined): boolean {
  return cwd?.split(/[\\/]/).findLast(Boolean)?.startsWith(PREFIX) ?? false;
}

/** The same for a project folder, whose name is the working directory with its separators turned into dashes. */
function isOwnCallFolder(name: string): boolean {
  return `-${name}`.includes(`-${PREFIX}`);
}
