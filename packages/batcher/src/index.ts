export { type Block, type Place, placeOf, type Segment, type Speaker, speakerOf } from './blocks/block.js';
export { linesAbout, shorten } from './blocks/excerpt.js';
export { blockPieces, element, frame, type MarkupPiece, textElement } from './blocks/markup.js';
export { narrowBlock, shownLength } from './blocks/narrow-block.js';
export {
  batchTokensOf,
  MIN_BATCH_TOKENS,
  packBatches,
  piecesTokens,
  type Sized,
  textTokens,
} from './packets/budget.js';
export { instructionsOnce, pointerTo } from './packets/instructions.js';
export type { Reported } from './packets/render-packet.js';
export * from './packets/render-packet.js';
export { distinctSources, type Source, selectSources, sourceBlock, sourcesInForce } from './packets/source.js';
export { SizeGauge } from './size-gauge.js';
export { readWindows, type WindowOptions } from './windows/read-windows.js';
export type { Entry, Progress, Window } from './windows/window.js';
