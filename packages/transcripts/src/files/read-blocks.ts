import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { decompress, isCompressed } from './decompress.js';
import { pathError } from './walk-files.js';

export interface ByteRange {
  readonly start: number;
  /** Where to stop, if the file goes that far. */
  readonly end?: number;
  readonly blockSize?: number;
}

const BLOCK_BYTES = 1 << 20;

/** The buffer of the last read that ended. A new one for each file costs page faults, and brings on full collections. */
let spare: Buffer | undefined;

// A trip through the thread pool costs more than reading a block from the page cache.
async function* plainBlocks(path: string, range: ByteRange): AsyncGenerator<Buffer> {
  try {
    const file = openSync(path, 'r');
    const buffer = spare ?? Buffer.allocUnsafeSlow(BLOCK_BYTES);
    spare = undefined;
    try {
      const end = Math.min(range.end ?? Number.POSITIVE_INFINITY, fstatSync(file).size);
      const blockSize = Math.min(range.blockSize ?? BLOCK_BYTES, BLOCK_BYTES);
      for (let offset = range.start; offset < end; ) {
        // Signals and the lease's timer must get their turn.
        await nextTurn();
        const bytesRead = readSync(file, buffer, 0, Math.min(blockSize, end - offset), offset);
        if (bytesRead === 0) return;
        offset += bytesRead;
        yield buffer.subarray(0, bytesRead);
      }
    } finally {
      spare = buffer;
      closeSync(file);
    }
  } catch (error) {
    throw pathError(path, error);
  }
}

/** An archive cannot be entered in the middle, so what lies before the range is decompressed and dropped. */
async function* compressedBlocks(path: string, range: ByteRange): AsyncGenerator<Buffer> {
  const { start, end = Number.POSITIVE_INFINITY, blockSize = BLOCK_BYTES } = range;
  if (end <= start) return;
  const block = Buffer.allocUnsafe(Math.min(blockSize, end - start));
  let [offset, filled] = [0, 0];
  for await (const piece of decompress(path)) {
    let rest = piece.subarray(Math.max(0, start - offset), Math.min(piece.length, end - offset));
    while (rest.length > 0) {
      const copied = rest.copy(block, filled);
      rest = rest.subarray(copied);
      filled = (filled + copied) % block.length;
      if (filled === 0) yield block;
    }
    offset += piece.length;
    if (offset >= end) break;
  }
  if (filled > 0) yield block.subarray(0, filled);
}

/** Reads a range of a log's content in blocks. A block is overwritten by the next, or by a later read, so copy whatever must last. */
export function readBlocks(path: string, range: ByteRange): AsyncGenerator<Buffer> {
  return isCompressed(path) ? compressedBlocks(path, range) : plainBlocks(path, range);
}
