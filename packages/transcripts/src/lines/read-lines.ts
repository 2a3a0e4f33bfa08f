import { isAscii } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { encodingOf } from '@touchstone/host';
import { type ByteRange, readBlocks } from '../files/read-blocks.js';

/** A longer line is skipped. */
export const MAX_LINE_BYTES = 64 << 20;

const [LF, CR] = [0x0a, 0x0d];

export interface RawLine {
  /** Without the white space or byte order mark around it. Absent when the line is over the limit. */
  readonly text: string | undefined;
  /** False for a last line with no newline. */
  readonly terminated: boolean;
  /** The offset after the line, and the CRC-32 up to there. */
  readonly offset: number;
  readonly crc: number;
}

const WIDE_NEWLINES: Readonly<Record<string, Buffer>> = { 'utf-16le': Buffer.of(LF, 0), 'utf-16be': Buffer.of(0, LF) };

/** The offset just past each line of a block. JSON holds no bare carriage return, so one of those ends a line too. */
function* lineEnds(block: Buffer, wide: Buffer | undefined): Generator<number> {
  const [newline, width] = wide ? [wide, 2] : [LF, 1];
  let cr = wide ? -1 : block.indexOf(CR);
  for (let at = block.indexOf(newline); at >= 0 || cr >= 0; at = at < 0 ? at : block.indexOf(newline, at + 1)) {
    for (; cr >= 0 && (at < 0 || cr < at); cr = block.indexOf(CR, cr + 1)) if (cr + 1 !== at) yield cr + 1;
    if (at >= 0 && at % width === 0) yield at + width;
  }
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
  let encoding = 'utf-8';
  for await (const start of readBlocks(path, { start: 0, end: 2 })) encoding = encodingOf(start);
  const wide = WIDE_NEWLINES[encoding];
  const decoder = wide && new TextDecoder(encoding);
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
      // Node 20 decodes UTF-8 a byte at a time, and copies ASCII.
      text = (decoder?.decode(bytes) ?? bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8')).trim();
    }
    if (carried.length > 0) carried = [];
    length = 0;
    return { text, terminated: last !== undefined, offset, crc };
  };
  // One at a time, so that a line's text is gone before the next collection.
  function* linesOf(block: Buffer): Generator<RawLine> {
    let from = 0;
    for (const to of lineEnds(block, wide)) {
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
