import { join } from 'node:path';
import { ancestorsOf, checkoutOf } from '../projects/repository.js';
import type { InstructionFile, SessionStart } from '../source.js';

/** The folders from the top of the checkout down to the working directory. */
export function foldersOfCheckout(cwd: string): string[] {
  const above = ancestorsOf(cwd);
  return above.slice(0, above.indexOf(checkoutOf(cwd) ?? cwd) + 1).reverse();
}

export const pathsIn = (folders: readonly string[], names: readonly string[]): string[] =>
  folders.flatMap((folder) => names.map((name) => join(folder, name)));

/** Those of some files that had a known text when the session began. One that is a copy of another counts once. */
export async function readAll({ past }: SessionStart, paths: readonly string[]): Promise<InstructionFile[]> {
  const files = new Map<string, InstructionFile>();
  for (const path of paths) {
    const text = (await past.read(path))?.trim();
    if (text && !files.has(text)) files.set(text, { path, text });
  }
  return [...files.values()];
}

/** The first of some files that was there when the session began. It hides the rest, even if its text is unknown. */
export async function firstThere({ past }: SessionStart, paths: readonly string[]): Promise<string[]> {
  for (const path of paths) if (await past.hadText(path)) return [path];
  return [];
}
