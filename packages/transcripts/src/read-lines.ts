import { crc32 } from 'node:zlib';
import { encodingOf } from './encoding.js';
import { type ByteRange, readBlocks } from './read-blocks.js';

/** A longer line is skipped. */
export const MAX_LINE_BYTES = 64 << 20;

export interface RawLine {
  /** Without the white space or byte order mark around it. Absent when the line is over the limit. */
  readonly text: string | undefined;
  /** False for a last line with no newline. */
  readonly terminated: boolean;
  /** The offset after the line, and the CRC-32 up to there. */
  readonly offset: number;
  readonly crc: number;
}

/**
 * Splits a range of a file at line ends and nowhere else, giving the lines that end in each block. Take them all
 * before asking for the next block. Without `crcBefore`, no checksum is kept and each `crc` is 0.
 */
export async function* readLines(
  path: string,
  range: ByteRange,
  crcBefore?: number,
): AsyncGenerator<Iterable<RawLine>> {
  const encoding = await encodingOf(path, MAX_LINE_BYTES);
  let offset = range.start;
  let crc = crcBefore ?? 0;
  let length = 0;
  let carried: Buffer[] = [];

  const pass = (bytes: Buffer): Buffer => {
    if (crcBefore !== undefined) crc = crc32(bytes, crc);
    offset += bytes.length;
    length += bytes.length;
    return bytes;
  };
  const finish = (last?: Buffer): RawLine => {
    let text: string | undefined;
    if (length <= MAX_LINE_BYTES) {
      const bytes = last && carried.length === 0 ? last : Buffer.concat(last ? [...carried, last] : carried);
      text = encoding.decode(bytes).trim();
    }
    if (carried.length > 0) carried = [];
    length = 0;
    return { text, terminated: last !== undefined, offset, crc };
  };
  // One at a time, so that a line's text is gone before the next collection.
  function* linesOf(block: Buffer): Generator<RawLine> {
    let from = 0;
    for (let to = encoding.lineEnd(block, 0); to >= 0; to = encoding.lineEnd(block, from)) {
      yield finish(pass(block.subarray(from, to)));
      from = to;
    }
    if (from === block.length) return;
    const rest = pass(block.subarray(from));
    if (length <= MAX_LINE_BYTES) carried.push(Buffer.from(rest));
    else carried = [];
  }

  for await (const block of readBlocks(path, range)) yield linesOf(block);
  if (length > 0) yield [finish()];
}
