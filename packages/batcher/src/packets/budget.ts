import type { Piece } from '@touchstone/redact';
import type { Block } from '../blocks/block.js';
import { blockPieces } from '../blocks/markup.js';

/** The smallest packet that still has room for a session's frame, its context and some of its text. */
export const MIN_BATCH_TOKENS = 500;

/** The sentence that opens a packet. */
export const PACKET_FRAME_TOKENS = 15;
/** The `<session>` tags, with the longest id. */
export const SESSION_FRAME_TOKENS = 42;
/** The `<earlier>` tags and their note. */
export const EARLIER_FRAME_TOKENS = 30;

/** The most tokens that each kind of context may take in a window. */
export interface Allowance {
  readonly instructions: number;
  readonly prompts: number;
  readonly recent: number;
  readonly failures: number;
  readonly reported: number;
}

/** Context takes at most 44% of a small packet, and 15% of one of the default size. */
export function allowanceFor(batchTokens: number): Allowance {
  const share = (fraction: number, most: number): number => Math.min(most, Math.floor(batchTokens * fraction));
  return {
    instructions: share(0.12, 3000),
    prompts: share(0.1, 2000),
    recent: share(0.12, 2500),
    failures: share(0.06, 800),
    reported: share(0.04, 600),
  };
}

/** Code and logs run at three to four bytes a token. Taking three keeps a packet inside its budget. */
export const BYTES_PER_TOKEN = 3;

export function textTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function piecesTokens(pieces: readonly Piece[]): number {
  return Math.ceil(pieces.reduce((bytes, { text }) => bytes + Buffer.byteLength(text), 0) / BYTES_PER_TOKEN);
}

export function blockTokens(block: Block): number {
  return piecesTokens(blockPieces(block));
}

/** Groups items, in order, into batches that stay within `batchTokens`. An item too big to share has its own. */
export function packBatches<Item extends { readonly tokens: number }>(
  items: Iterable<Item>,
  batchTokens: number,
): Item[][] {
  const batches: Item[][] = [];
  let room = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    if (item.tokens > room) {
      batches.push([]);
      room = batchTokens - PACKET_FRAME_TOKENS;
    }
    batches.at(-1)?.push(item);
    room -= item.tokens;
  }
  return batches;
}
