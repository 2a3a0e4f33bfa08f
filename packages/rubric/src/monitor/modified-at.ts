import { statSync } from 'node:fs';

/** When a file was last written, or 0 if it cannot be seen. */
export function modifiedAt(path: string): number {
  try {
    return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  } catch {
    return 0;
  }
}
