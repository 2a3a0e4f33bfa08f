import { closeSync, openSync, readSync } from 'node:fs';
import { encodingOf, orUndefined } from '@touchstone/host';

/** The text of a file's first bytes. Empty if it cannot be read. */
export function headText(path: string, length = 4096): string {
  const file = orUndefined(() => openSync(path, 'r'));
  if (file === undefined) return '';
  const buffer = Buffer.alloc(length);
  const bytes = buffer.subarray(0, orUndefined(() => readSync(file, buffer)) ?? 0);
  closeSync(file);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}
