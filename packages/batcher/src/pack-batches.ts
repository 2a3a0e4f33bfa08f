import { PACKET_FRAME_TOKENS } from './allowance.js';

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
