import type { Redacted, Redactor } from '@touchstone/redact';
import type { Block } from '../blocks/block.js';
import { element, type MarkupPiece } from '../blocks/markup.js';
import type { Window } from '../windows/window.js';
import { allowanceFor, blockTokens, piecesTokens } from './budget.js';
import { selectSources } from './select-sources.js';
import { distinctSources, type Source, sourcesInForce } from './source.js';

/** A finding of an earlier window. The judge is told of it so as not to report it again. */
export interface Reported {
  readonly title: Redacted;
  readonly turn: number;
}

/** The newest items that fit, in their order. */
function newest<Item>(items: readonly Item[], tokens: number, sizeOf: (item: Item) => number): Item[] {
  let room = tokens;
  const firstLeftOut = items.findLastIndex((item) => {
    room -= sizeOf(item);
    return room < 0;
  });
  return items.slice(firstLeftOut + 1);
}

function markFailing(block: Block): Block {
  return block.tag === 'result' ? { ...block, attributes: { ...block.attributes, failed: 'still' } } : block;
}

/** Chooses what is shown ahead of a window's transcript: loaded instructions, and what came before. */
export function contextOf(
  window: Window,
  sources: readonly Source[],
  redactor: Redactor,
): { instructions: Block[]; earlier: Block[] } {
  const allowance = allowanceFor(window.batchTokens);
  const start = window.blocks[0]?.position ?? window.after.position + 1;
  const about = window.blocks.flatMap(({ segments }) => segments).join('\n');
  const inForce = sourcesInForce(sources, start);
  const loaded = [...inForce, ...sources.filter(({ position }) => position >= start)];
  const instructions = distinctSources(loaded).filter(({ kind }) => kind === 'instruction');
  const prompts = inForce.filter(({ kind }) => kind !== 'instruction');

  const failing = window.before.failures.map(({ blocks }) => blocks.map(markFailing));
  const sizeOf = (blocks: readonly Block[]): number => blocks.reduce((sum, block) => sum + blockTokens(block), 0);
  const failures = newest(failing, allowance.failures, sizeOf).flat();
  const recent = newest(window.before.recent, allowance.recent, blockTokens);
  const earlier = [
    ...selectSources(prompts, { about, tokens: allowance.prompts, redactor }),
    ...failures.filter((failure) => !recent.some(({ position }) => position === failure.position)),
    ...recent,
  ];
  return {
    instructions: selectSources(instructions, { about, tokens: allowance.instructions, redactor }),
    earlier: earlier.sort((a, b) => a.position - b.position),
  };
}

/** Lists findings that were already reported. Their text is not the log's, and cannot be quoted. */
export function reportedPieces(reported: readonly Reported[], batchTokens: number): MarkupPiece[] {
  const rendered = reported.map(({ turn, title }) =>
    element('reported', { turn }, [title]).map(({ text, frame }) => ({ text, frame })),
  );
  const room = allowanceFor(batchTokens).reported;
  const showable = rendered.filter((pieces) => piecesTokens(pieces) <= room);
  return newest(showable, room, piecesTokens).flat();
}
