import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const HELD_OPEN = ['EPERM', 'EACCES', 'EBUSY'];
const WAITS_MS = [10, 20, 50, 100, 200, 400, 800];

/** Renames a file. Windows refuses while a reader, an indexer or a virus scanner has either open, so there it waits. */
export function renameOver(from: string, to: string, platform: string = process.platform): void {
  for (const wait of platform === 'win32' ? WAITS_MS : []) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      if (!HELD_OPEN.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  fs.renameSync(from, to);
}

interface WriteOptions {
  /** Before the umask. The default is private. */
  readonly mode?: number;
  /** False spares the wait for the disk, for a file that may be lost with the power. */
  readonly flush?: boolean;
  /** A writer that holds a lock can keep to one name, so that crashes do not pile up drafts. */
  readonly draftName?: string;
  /** Called with the draft's path once it is written. */
  readonly beforeRename?: (draft: string) => void;
}

/** Writes a file so that a crash leaves the old content or the new. A link at `path` is replaced, not followed. */
export function writeAtomically(path: string, content: string | Buffer, options: WriteOptions = {}): void {
  const { mode = 0o600, flush = true, beforeRename } = options;
  const { draftName = `.touchstone-${process.pid}-${Math.random().toString(36).slice(2)}.tmp` } = options;
  const draft = join(dirname(path), draftName);
  fs.rmSync(draft, { force: true });
  try {
    fs.writeFileSync(draft, content, { mode, flush, flag: 'wx' });
    beforeRename?.(draft);
    renameOver(draft, path);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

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
