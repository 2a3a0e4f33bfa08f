import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { encodingOf, orUndefined } from '@touchstone/host';

/** The text of a file's first bytes, and with `withTail` of its last ones after that. Empty if it cannot be read. */
export function headText(path: string, length = 4096, withTail = false): string {
  const file = orUndefined(() => openSync(path, 'r'));
  if (file === undefined) return '';
  const { size } = fstatSync(file);
  const bytesAt = (start: number): Buffer => {
    const buffer = Buffer.alloc(Math.min(length, size - start));
    return buffer.subarray(0, orUndefined(() => readSync(file, buffer, 0, buffer.length, start)) ?? 0);
  };
  const head = bytesAt(0);
  const bytes = withTail && size > length ? Buffer.concat([head, bytesAt(Math.max(length, size - length))]) : head;
  closeSync(file);
  return new TextDecoder(encodingOf(head)).decode(bytes);
}
