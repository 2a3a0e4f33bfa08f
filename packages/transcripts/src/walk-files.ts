import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';

export interface FoundFile {
  /** The path by which it was reached, links unresolved. */
  readonly path: string;
  readonly stats: Stats;
}

export interface WalkRules {
  readonly fileName: RegExp;
  /** Whether to leave out a folder directly inside the root. */
  readonly skip?: (name: string) => boolean;
}

/**
 * Finds files below a folder without opening any. Links are followed, and no folder is entered twice.
 * Only an unreadable root is an error: entries vanish while an agent cleans up, and links may dangle.
 */
export async function walkFiles(root: string, { fileName, skip }: WalkRules): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  const entered = new Set<string>();

  const enter = async (folder: string): Promise<void> => {
    const real = await realpath(folder);
    if (entered.has(real)) return;
    entered.add(real);
    const visits = (await readdir(folder, { withFileTypes: true })).map(async (entry): Promise<void> => {
      const wanted = fileName.test(entry.name);
      if (entry.isFile() && !wanted) return;
      const path = join(folder, entry.name);
      const stats = await stat(path);
      if (stats.isFile() && wanted) found.push({ path, stats });
      else if (stats.isDirectory() && !(folder === root && skip?.(entry.name))) await enter(path);
    });
    await Promise.allSettled(visits);
  };

  await enter(root);
  return found;
}
