import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { decodeText, InputError, orUndefined, usablePath } from '@touchstone/host';

const MIB = 1024 * 1024;
const IS_FOLDER = 'is a folder; give the path of a file';
const IS_MISSING = 'does not exist; check the path';
const IS_FORBIDDEN = 'cannot be read without permission; check its owner and mode';
const REASONS: Readonly<Record<string, string>> = {
  ENOENT: IS_MISSING,
  ENOTDIR: IS_MISSING,
  EISDIR: IS_FOLDER,
  EACCES: IS_FORBIDDEN,
  EPERM: IS_FORBIDDEN,
  ELOOP: 'is a loop of symbolic links; point the link at a file',
};

// Read in chunks, because a pipe such as `<(command)` has no size to check beforehand.
function readBytes(path: string, limit: number): Buffer {
  const descriptor = openSync(usablePath(path), 'r');
  try {
    if (fstatSync(descriptor).isDirectory()) throw new InputError(`${path} ${IS_FOLDER}.`);
    const chunks: Buffer[] = [];
    for (let total = 0; total <= limit; ) {
      const chunk = Buffer.allocUnsafe(64 * 1024);
      const length = readSync(descriptor, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
    const size = limit % MIB === 0 ? `${limit / MIB} MiB` : `${limit} bytes`;
    throw new InputError(`${path} is over the limit of ${size}; check that it is the right file, or make it smaller.`);
  } finally {
    closeSync(descriptor);
  }
}

/** Reads a UTF-8 or UTF-16 file of at most `limit` bytes, without its byte-order mark and with `\n` line ends. */
export function readTextFile(path: string, { limit }: { readonly limit: number }): string {
  let bytes: Buffer;
  try {
    bytes = readBytes(path, limit);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new InputError(`${path} ${REASONS[code] ?? `cannot be read (${code}); check the path and the disk`}.`);
  }
  const text = orUndefined(() => decodeText(bytes, { fatal: true }));
  if (text === undefined || text.includes('\0'))
    throw new InputError(`${path} is not UTF-8 or UTF-16 text; save it as UTF-8.`);
  return text.replace(/\r\n?/g, '\n');
}
