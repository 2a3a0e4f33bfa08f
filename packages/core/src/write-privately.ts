import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { InputError, writeAtomically } from '@touchstone/host';

/** Writes a file in one step, for its owner's eyes only. A link is followed, and a pipe or device is written to. */
export function writePrivately(path: string, text: string): void {
  try {
    const before = fs.statSync(path, { throwIfNoEntry: false });
    // A rename would go through a read-only file.
    if (before) fs.accessSync(path, fs.constants.W_OK);
    else fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if (before && !before.isFile()) fs.writeFileSync(path, text);
    else writeAtomically(before ? fs.realpathSync(path) : path, text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = /^\w+: ([^,]+)/.exec(message)?.[1] ?? code;
    throw new InputError(`Cannot write ${path} (${reason}): choose another place with --out.`);
  }
}
