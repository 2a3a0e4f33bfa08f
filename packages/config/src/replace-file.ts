import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { renameOver, writeAtomically } from '@touchstone/models/files';

export { renameOver, writeAtomically };

/** Where a path leads, even if the file at the end of its links does not exist yet. */
function followLinks(path: string): string {
  try {
    return fs.realpathSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
    return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
  }
}

/** Replaces a file in one step, keeping links to it, its mode and its owner. A new file is private, unless `shared`. */
export function replaceFile(path: string, text: string, { shared = false }: { readonly shared?: boolean } = {}): void {
  const target = followLinks(path);
  const before = fs.statSync(target, { throwIfNoEntry: false });
  // A rename would go through a read-only file.
  if (before) fs.accessSync(target, fs.constants.W_OK);
  fs.mkdirSync(dirname(target), { recursive: true, mode: shared ? 0o777 : 0o700 });
  writeAtomically(target, text, {
    mode: shared && !before ? 0o666 : 0o600,
    beforeRename(draft) {
      if (before && process.getuid?.() === 0) fs.chownSync(draft, before.uid, before.gid);
      if (before) fs.chmodSync(draft, before.mode);
    },
  });
}
