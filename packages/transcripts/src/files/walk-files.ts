import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';

/** A log, or a folder of logs, that is missing or cannot be read. */
export class LogPathError extends Error {
  override readonly name = 'LogPathError';
  readonly fault = 'input';
}

/** Turns a file system error into one that names the path and the remedy. */
export function pathError(path: string, cause: unknown): LogPathError {
  const code = (cause as NodeJS.ErrnoException).code;
  const message = isMissing(cause)
    ? `There is no file or folder at ${path}; check the path, or give none to use the agent's own log folder.`
    : `Cannot read ${path} (${code}); check that it is a log or a folder of logs that you have permission to read.`;
  return new LogPathError(message, { cause });
}

/** Whether a file system error says that nothing is at the path. */
export function isMissing(error: unknown): boolean {
  const code = (error as NodeJS.ErrnoException).code;
  return code === 'ENOENT' || code === 'ENOTDIR';
}

export interface FoundFile {
  /** The path by which it was reached, links unresolved. */
  readonly path: string;
  readonly realPath: string;
  readonly size: number;
  readonly mtimeMs: number;
}

export interface WalkRules {
  readonly fileName: RegExp;
  /** Whether to leave out a folder directly inside the root. */
  readonly skip?: (name: string) => boolean;
  /** Told of each folder, link or wanted file below the root that is there but cannot be looked at. */
  readonly onUnreadable?: (path: string, cause: unknown) => void;
}

/**
 * Finds files below a folder without opening any. Links are followed, and no folder is entered twice.
 * Only an unreadable root is an error: entries vanish while an agent cleans up, and links may dangle.
 * The calls are synchronous, which is several times quicker over thousands of files.
 */
export async function walkFiles(root: string, { fileName, skip, onUnreadable }: WalkRules): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  const entered = new Set<string>();
  const inside = (folder: string, name: string): string => (folder.endsWith(sep) ? folder : folder + sep) + name;

  const visit = (entry: Dirent, folder: string, realFolder: string): void => {
    const wanted = fileName.test(entry.name);
    if (entry.isFile() && !wanted) return;
    const path = inside(folder, entry.name);
    const stats = entry.isDirectory() ? undefined : statSync(path);
    // Where no link has been followed, one string serves as both paths, which is much less to allocate and compare.
    const direct = folder === realFolder ? path : inside(realFolder, entry.name);
    const realPath = entry.isFile() || entry.isDirectory() ? direct : realpathSync.native(path);
    if (stats?.isFile() && wanted) found.push({ path, realPath, size: stats.size, mtimeMs: stats.mtimeMs });
    else if ((stats ?? entry).isDirectory() && !(folder === root && skip?.(entry.name))) enter(path, realPath);
  };

  const enter = (folder: string, realFolder: string): void => {
    if (entered.has(realFolder)) return;
    entered.add(realFolder);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      try {
        visit(entry, folder, realFolder);
      } catch (error) {
        // A link that leads to itself dangles too.
        const leadsNowhere = isMissing(error) || (error as NodeJS.ErrnoException).code === 'ELOOP';
        if (!leadsNowhere) onUnreadable?.(inside(realFolder, entry.name), error);
      }
    }
  };

  enter(root, realpathSync.native(root));
  return found;
}
