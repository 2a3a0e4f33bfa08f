export { type Block, type Place, placeOf, type Segment, type Speaker, speakerOf } from './blocks/block.js';
export { shorten } from './blocks/condense.js';
export { blockPieces, element, frame, type MarkupPiece } from './blocks/markup.js';
export { narrowBlock, shownLength } from './blocks/narrow-block.js';
export { MIN_BATCH_TOKENS, packBatches, piecesTokens, textTokens } from './packets/budget.js';
export type { Reported } from './packets/earlier-context.js';
export {
  type Packet,
  type PacketSession,
  type Reading,
  renderPacket,
  type ShownBlock,
  sessionLabel,
} from './packets/render-packet.js';
export { selectSources, sourceBlock } from './packets/select-sources.js';
export { distinctSources, type Source, sourcesInForce } from './packets/source.js';
export { SizeGauge } from './size-gauge.js';
export type { Progress } from './windows/progress.js';
export { readWindows, type WindowOptions } from './windows/read-windows.js';
export type { Entry, Window } from './windows/window.js';
