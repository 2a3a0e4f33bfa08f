import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { InputError, writeAtomically } from '@touchstone/host';

function replace(path: string, text: string): void {
  fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, text);
}

/** Writes a file in one step, for its owner's eyes only. A link is followed, and a pipe or device is written to. */
export function writePrivateFile(path: string, text: string): void {
  try {
    const before = fs.statSync(path, { throwIfNoEntry: false });
    // A rename would go through a read-only file.
    if (before) fs.accessSync(path, fs.constants.W_OK);
    if (before && !before.isFile()) fs.writeFileSync(path, text);
    else replace(before ? fs.realpathSync(path) : path, text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = /^\w+: ([^,]+)/.exec(message)?.[1] ?? code;
    throw new InputError(`Cannot write ${path} (${reason}): choose another place with --out.`);
  }
}
