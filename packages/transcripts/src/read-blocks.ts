import { open } from 'node:fs/promises';
import { pathError } from './errors.js';

export interface ByteRange {
  readonly start: number;
  /** Where to stop, if the file goes that far. */
  readonly end?: number;
  readonly blockSize?: number;
}

/** Reads a range of a file in blocks. Each block is overwritten by the next, so copy whatever must last. */
export async function* readBlocks(path: string, range: ByteRange): AsyncGenerator<Buffer> {
  try {
    const file = await open(path);
    try {
      const end = Math.min(range.end ?? Number.POSITIVE_INFINITY, (await file.stat()).size);
      const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(range.blockSize ?? 1 << 20, end - range.start)));
      for (let offset = range.start; offset < end; ) {
        const { bytesRead } = await file.read(buffer, 0, Math.min(buffer.length, end - offset), offset);
        if (bytesRead === 0) return;
        offset += bytesRead;
        yield buffer.subarray(0, bytesRead);
      }
    } finally {
      await file.close();
    }
  } catch (error) {
    throw pathError(path, error);
  }
}
