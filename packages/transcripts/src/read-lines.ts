import { crc32 } from 'node:zlib';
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

interface Encoding {
  /** The offset just past the next newline, or -1. */
  lineEnd(block: Buffer, from: number): number;
  decode(bytes: Buffer): string;
}

const UTF_8: Encoding = {
  lineEnd: (block, from) => block.indexOf(0x0a, from) + 1 || -1,
  decode: (bytes) => bytes.toString(),
};

/** For a file whose lines end in a carriage return alone. The agent may since have added ordinary ones. */
const UTF_8_CR: Encoding = {
  lineEnd(block, from) {
    for (let at = from; at < block.length; at++) if (block[at] === 0x0d || block[at] === 0x0a) return at + 1;
    return -1;
  },
  decode: UTF_8.decode,
};

const SNIFF_BYTES = 1 << 15;

/** Windows PowerShell writes UTF-16 when a log is copied with `>`. */
function utf16(bigEndian: boolean): Encoding {
  const newline = Buffer.from(bigEndian ? [0, 0x0a] : [0x0a, 0]);
  const decoder = new TextDecoder(bigEndian ? 'utf-16be' : 'utf-16le');
  return {
    lineEnd(block, from) {
      let at = block.indexOf(newline, from);
      while (at % 2 === 1) at = block.indexOf(newline, at + 1);
      return at < 0 ? -1 : at + 2;
    },
    decode: (bytes) => decoder.decode(bytes),
  };
}

async function encodingOf(path: string): Promise<Encoding> {
  for await (const block of readBlocks(path, { start: 0, end: 2 })) {
    const mark = block.toString('hex');
    if (mark === 'fffe' || mark === 'feff') return utf16(mark === 'feff');
  }
  for await (const block of readBlocks(path, { start: 0, end: MAX_LINE_BYTES, blockSize: SNIFF_BYTES })) {
    const newline = block.indexOf(0x0a);
    if (block.subarray(0, newline < 0 ? undefined : newline).includes('}\r{')) return UTF_8_CR;
    if (newline >= 0) break;
  }
  return UTF_8;
}

/** Splits a range of a file at line ends and nowhere else, giving the lines that end in each block. */
export async function* readLines(path: string, range: ByteRange, crcBefore = 0): AsyncGenerator<RawLine[]> {
  const encoding = await encodingOf(path);
  let offset = range.start;
  let crc = crcBefore;
  let length = 0;
  let carried: Buffer[] = [];

  const pass = (bytes: Buffer): Buffer => {
    crc = crc32(bytes, crc);
    offset += bytes.length;
    length += bytes.length;
    return bytes;
  };
  const finish = (last?: Buffer): RawLine => {
    if (last) carried.push(last);
    let text: string | undefined;
    if (length <= MAX_LINE_BYTES) {
      text = encoding.decode(last && carried.length === 1 ? last : Buffer.concat(carried)).trim();
    }
    carried = [];
    length = 0;
    return { text, terminated: last !== undefined, offset, crc };
  };

  for await (const block of readBlocks(path, range)) {
    const lines: RawLine[] = [];
    let from = 0;
    for (let to = encoding.lineEnd(block, 0); to >= 0; to = encoding.lineEnd(block, from)) {
      lines.push(finish(pass(block.subarray(from, to))));
      from = to;
    }
    if (from < block.length) {
      const rest = pass(block.subarray(from));
      if (length <= MAX_LINE_BYTES) carried.push(Buffer.from(rest));
      else carried = [];
    }
    yield lines;
  }
  if (length > 0) yield [finish()];
}
