import { rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { renameOver } from './rename-over.js';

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
  rmSync(draft, { force: true });
  try {
    writeFileSync(draft, content, { mode, flush, flag: 'wx' });
    beforeRename?.(draft);
    renameOver(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
