import { crc32 } from 'node:zlib';
import { isMissing } from './errors.js';
import { readBlocks } from './read-blocks.js';
import type { ReadPosition } from './types.js';

/** Whether the bytes before a position are still the ones that were read. False once the log is gone. */
export async function positionHolds(path: string, position: ReadPosition): Promise<boolean> {
  let crc = 0;
  let length = 0;
  try {
    for await (const block of readBlocks(path, { start: 0, end: position.offset })) {
      crc = crc32(block, crc);
      length += block.length;
    }
  } catch (error) {
    if (isMissing((error as Error).cause ?? error)) return false;
    throw error;
  }
  return length === position.offset && crc === position.crc;
}
