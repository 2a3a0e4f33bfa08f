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

/** Context takes at most 44% of a small packet, and 17% of one of the default size. */
export function allowanceFor(batchTokens: number): Allowance {
  const share = (fraction: number, most: number): number => Math.min(most, Math.floor(batchTokens * fraction));
  return {
    instructions: share(0.12, 4000),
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

/** Parts that a packet holds once however many of its items have them: each one's key, and what that saves. */
export type Shared = readonly (readonly [key: string, tokens: number])[];

export interface Sized {
  readonly tokens: number;
  readonly shared?: Shared;
}

/** The tokens of some items in one packet. */
export function batchTokensOf(items: readonly Sized[]): number {
  const keys = new Set<string>();
  return items.reduce((sum, item) => sum + addedBy(item, keys), 0);
}

function addedBy({ tokens, shared = [] }: Sized, keys: Set<string>): number {
  const saved = shared.reduce((sum, [key, saving]) => sum + (keys.has(key) ? saving : 0), 0);
  for (const [key] of shared) keys.add(key);
  return tokens - saved;
}

/** Groups items, in order, into batches that stay within `batchTokens`. An item too big to share has its own. */
export function packBatches<Item extends Sized>(items: Iterable<Item>, batchTokens: number): Item[][] {
  const batches: Item[][] = [];
  let keys = new Set<string>();
  let room = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    room -= addedBy(item, keys);
    if (!(room >= 0)) {
      batches.push([]);
      keys = new Set();
      room = batchTokens - PACKET_FRAME_TOKENS - addedBy(item, keys);
    }
    batches.at(-1)?.push(item);
  }
  return batches;
}
