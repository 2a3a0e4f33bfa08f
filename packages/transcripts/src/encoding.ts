import { isAscii } from 'node:buffer';
import { readBlocks } from './read-blocks.js';

/** How a log's bytes make lines of text. */
export interface Encoding {
  /** The offset just past the next newline, or -1. */
  lineEnd(block: Buffer, from: number): number;
  decode(bytes: Buffer): string;
}

const UTF_8: Encoding = {
  lineEnd: (block, from) => block.indexOf(0x0a, from) + 1 || -1,
  // Node 20 decodes UTF-8 a byte at a time, and copies ASCII.
  decode: (bytes) => bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8'),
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

/** Tells a file's encoding from its first line, of which it reads at most `mostBytes`. */
export async function encodingOf(path: string, mostBytes: number): Promise<Encoding> {
  let mark: string | undefined;
  for await (const block of readBlocks(path, { start: 0, end: mostBytes, blockSize: SNIFF_BYTES })) {
    mark ??= block.toString('hex', 0, 2);
    if (mark === 'fffe' || mark === 'feff') return utf16(mark === 'feff');
    const newline = block.indexOf(0x0a);
    if (block.subarray(0, newline < 0 ? undefined : newline).includes('}\r{')) return UTF_8_CR;
    if (newline >= 0) break;
  }
  return UTF_8;
}
