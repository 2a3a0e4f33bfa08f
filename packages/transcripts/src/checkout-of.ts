import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A folder and all its parents, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** The top of the git checkout that holds a path. The path itself need not exist. */
export function checkoutOf(path: string): string | undefined {
  return ancestorsOf(path).find((folder) => existsSync(join(folder, '.git')));
}
