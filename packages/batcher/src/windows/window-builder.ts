import { createHash } from 'node:crypto';
import type { MaskCounts } from '@touchstone/redact';
import type { SessionEvent } from '@touchstone/transcripts';
import type { Block } from '../blocks/block.js';
import { shownLength } from '../blocks/narrow-block.js';
import {
  type Allowance,
  allowanceFor,
  blockTokens,
  EARLIER_FRAME_TOKENS,
  PACKET_FRAME_TOKENS,
  SESSION_FRAME_TOKENS,
} from '../packets/budget.js';
import type { Source } from '../packets/source.js';
import type { Entry, Progress, Window } from './window.js';

/** A shorter result is read more easily than a pointer to it. */
const SHORTEST_FOLD = 120;

/** The most that the context ahead of a window's transcript can take. */
function earlierTokens(before: Progress, allowance: Allowance): number {
  if (before.turn === 0) return 0;
  const sum = (blocks: readonly Block[]): number => blocks.reduce((tokens, block) => tokens + blockTokens(block), 0);
  return (
    EARLIER_FRAME_TOKENS +
    allowance.reported +
    Math.min(allowance.prompts, before.promptTokens) +
    Math.min(allowance.recent, sum(before.recent)) +
    Math.min(allowance.failures, 2 * sum(before.failures.flatMap(({ blocks }) => blocks)))
  );
}

/** The room for transcript that every window has, however much context it carries. */
export function leastRoom(batchTokens: number): number {
  const context = Object.values(allowanceFor(batchTokens)).reduce((sum, tokens) => sum + tokens, 0);
  return batchTokens - context - PACKET_FRAME_TOKENS - SESSION_FRAME_TOKENS - EARLIER_FRAME_TOKENS;
}

/** Collects one window and keeps count of its size. */
export class WindowBuilder<Cursor> {
  /** The state after everything that has been taken. */
  progress: Progress;
  readonly #batchTokens: number;
  readonly #allowance: Allowance;
  readonly #blocks: Block[] = [];
  readonly #sources: Source[] = [];
  readonly #keys: string[] = [];
  readonly #firsts = new Map<string, Block>();
  readonly #masks: MaskCounts = {};
  #start?: { readonly before: Progress; tokens: number };
  #worthJudging = false;

  constructor(progress: Progress, batchTokens: number) {
    this.progress = progress;
    this.#batchTokens = batchTokens;
    this.#allowance = allowanceFor(batchTokens);
  }

  get lastBlock(): Block | undefined {
    return this.#blocks.at(-1);
  }

  /** The tokens left for transcript, were the state to become `progress`. */
  room(progress: Progress = this.progress): number {
    const used = this.#start?.tokens ?? earlierTokens(this.progress, this.#allowance);
    const instructions = Math.min(this.#allowance.instructions, progress.instructionTokens);
    return this.#batchTokens - PACKET_FRAME_TOKENS - SESSION_FRAME_TOKENS - instructions - used;
  }

  /** Adds a block. Call it before `progress` moves past the block's event. */
  show(given: Block, event?: SessionEvent): void {
    const text = event?.kind === 'result' ? event.text : event?.kind === 'notice' ? event.said : undefined;
    const block = text === undefined ? given : this.#unlessRepeated(given, text);
    this.#start ??= { before: this.progress, tokens: earlierTokens(this.progress, this.#allowance) };
    this.#start.tokens += blockTokens(block);
    this.#blocks.push(block);
    const isAside = block.tag === 'note' || event?.bySubagent;
    if (!isAside && !isBareCommand(block.attributes.via, block.segments)) this.#worthJudging = true;
  }

  /** A result or a note that the window has shown before only points to the first. */
  #unlessRepeated(block: Block, text: string): Block {
    if (shownLength(block) < SHORTEST_FOLD) return block;
    const hash = createHash('sha256').update(block.tag).update(text).update(block.segments.join()).digest('base64');
    const first = this.#firsts.get(hash);
    if (!first) this.#firsts.set(hash, block);
    if (!first) return block;
    if (block.tag === 'note')
      return { ...block, attributes: { says: `the same as in turn ${first.turn}` }, segments: [] };
    return { ...block, attributes: { ...block.attributes, 'same-as': first.attributes.n }, segments: [text.length] };
  }

  addSource(source: Source | undefined): void {
    if (source) this.#sources.push(source);
  }

  /** Notes that the whole of an entry has been taken. */
  complete({ event, inherited, masks }: Entry<Cursor>): void {
    if (inherited) return;
    this.#keys.push(event.key);
    for (const [kind, count] of Object.entries(masks ?? {})) this.#masks[kind] = (this.#masks[kind] ?? 0) + count;
  }

  build(next?: Entry<Cursor>): Window<Cursor> {
    return {
      blocks: this.#blocks,
      worthJudging: this.#worthJudging,
      before: this.#start?.before ?? this.progress,
      after: this.progress,
      sources: this.#sources,
      keys: this.#keys,
      masks: this.#masks,
      tokens: this.#batchTokens - PACKET_FRAME_TOKENS - this.room(),
      batchTokens: this.#batchTokens,
      next: next && { cursor: next.cursor },
    };
  }
}

/** A bare `/clear` says nothing of the work, but a command's arguments are the person's words. */
export function isBareCommand(channel: unknown, segments: readonly (string | number)[]): boolean {
  return (channel === 'command' || channel === 'shell') && !/\s\S/.test(segments.join(''));
}
