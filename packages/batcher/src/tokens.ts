import type { Piece } from '@touchstone/redact';
import type { Block } from './block.js';
import { blockPieces } from './markup.js';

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
