import { renameSync } from 'node:fs';

const HELD_OPEN = ['EPERM', 'EACCES', 'EBUSY'];
const WAITS_MS = [10, 20, 50, 100, 200, 400, 800];

/** Renames a file. Windows refuses while a reader, an indexer or a virus scanner has either open, so there it waits. */
export function renameOver(from: string, to: string, platform: string = process.platform): void {
  for (const wait of platform === 'win32' ? WAITS_MS : []) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!HELD_OPEN.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  renameSync(from, to);
}
