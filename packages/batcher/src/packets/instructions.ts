import { createHash } from 'node:crypto';
import type { Redactor } from '@touchstone/redact';
import type { Block } from '../blocks/block.js';
import { blockTokens, type Shared } from './budget.js';
import { type Source, selectSources, sourceBlock } from './source.js';

/** Stands for instructions that the packet has shown for another session. */
export function pointerTo(block: Block, session: string): Block {
  return { ...block, attributes: { ...block.attributes, 'as-in-session': session }, segments: [] };
}

/** Shares `tokens` out. What a short file does not need goes to the longer ones. */
function sharesOf(sources: readonly Source[], tokens: number): Map<Source, number> {
  const sized = sources.map((source) => ({ source, size: blockTokens(sourceBlock(source)) }));
  const shares = new Map<Source, number>();
  let room = tokens;
  for (const [index, { source, size }] of sized.toSorted((a, b) => a.size - b.size).entries()) {
    const share = Math.min(size, Math.floor(room / (sized.length - index)));
    shares.set(source, share);
    room -= share;
  }
  return shares;
}

const LONGEST_ID = 67;
const pointerTokens = (source: Source): number => blockTokens(pointerTo(sourceBlock(source), 's'.repeat(LONGEST_ID)));

export function instructionKey(text: string): string {
  return createHash('sha256').update(text).digest('base64').slice(0, 16);
}

/** What a session's instructions save in a packet that holds them already. */
export function sharedOf(sources: readonly Source[], tokens: number): Shared {
  return [...sharesOf(sources, tokens)].map(([source, share]) => [
    instructionKey(source.text),
    Math.max(0, share - pointerTokens(source)),
  ]);
}

export interface Instructed {
  readonly id: string;
  readonly instructions: readonly Source[];
  /** The most that they may take. */
  readonly tokens: number;
  /** The session's text, on which the chosen passages should bear. */
  readonly about: string;
}

/** Instructions as a session had them. With `shownIn`, the packet holds their text under that session. */
export interface ShownInstructions {
  readonly block: Block;
  readonly shownIn?: { readonly id: string; readonly block: Block };
}

/** Chooses the instructions of a packet's sessions, so that each text is sent once, for all that loaded it. */
export function instructionsOnce(sessions: readonly Instructed[], redactor: Redactor): ShownInstructions[][] {
  const shown = new Map<string, ShownInstructions['shownIn']>();
  return sessions.map(({ id, instructions, tokens }) => {
    const shares = sharesOf(instructions, tokens);
    return instructions.flatMap((source): ShownInstructions[] => {
      const share = shares.get(source) ?? 0;
      if (shown.has(source.text) && pointerTokens(source) <= share) {
        const shownIn = shown.get(source.text);
        // Packing has counted on the saving, so a text that found no room the first time gets none now.
        return shownIn ? [{ block: sourceBlock(source, shownIn.block.segments), shownIn }] : [];
      }
      const readers = sessions.filter((one) => one.instructions.some(({ text }) => text === source.text));
      const [block] = selectSources([source], {
        about: readers.map(({ about }) => about).join('\n'),
        tokens: share,
        redactor,
      });
      if (!shown.has(source.text)) shown.set(source.text, block && { id, block });
      return block ? [{ block }] : [];
    });
  });
}
