import type { Redacted, Redactor } from '@touchstone/redact';
import type { InstructionEvent } from '@touchstone/transcripts';
import { type Block, placeOf } from '../blocks/block.js';
import { FullerBlocks } from '../blocks/narrow-block.js';
import { withOutlook } from '../blocks/outlook.js';
import { allowanceFor, BYTES_PER_TOKEN, blockTokens, MIN_BATCH_TOKENS } from '../packets/budget.js';
import { toSource } from '../packets/source.js';
import { advance, personBlock, type Step, withSource } from './advance.js';
import { type Entry, NO_PROGRESS, type Progress, redactProgress, type Window } from './window.js';
import { leastRoom, WindowBuilder } from './window-builder.js';

export interface WindowOptions {
  readonly batchTokens: number;
  readonly redactor: Redactor;
  /** The `after` of the window before. The entries must then start at that window's `next`. */
  readonly progress?: Progress;
  /** Instructions that were loaded before the first entry, and that the log does not hold. */
  readonly instructions?: readonly InstructionEvent[];
  /** Gives each window its `fuller`, and changes nothing else in it. */
  readonly fuller?: boolean;
  /** The person has agreed that passages of files which the agent read may be sent. */
  readonly fileContents?: boolean;
}

type Entries<Cursor> = AsyncIterable<Entry<Cursor>> | Iterable<Entry<Cursor>>;

const ALREADY_JUDGED = 'steps that were judged before are omitted';

/** As much of a prompt, from `start`, as fits the room. */
function partOf(whole: Block, text: Redacted, start: number, room: number, redactor: Redactor): [Block, number] {
  for (let length = room * BYTES_PER_TOKEN; ; length = Math.floor(length * 0.9)) {
    const part = redactor.part(text, start, Math.max(length, 1));
    const attributes = { ...whole.attributes, characters: `${start + 1}-${part.end} of ${text.length}` };
    const block = { ...whole, attributes, segments: [part.text] };
    if (length <= 1 || blockTokens(block) <= room) return [block, part.end];
  }
}

/** What stands in for an inherited event: nothing ahead of the transcript, and one note for a run of them inside it. */
function inheritedBlock(block: Block | undefined, last: Block | undefined): Block | undefined {
  if (!block || !last || last.attributes.says === ALREADY_JUDGED) return undefined;
  return { ...placeOf(block), tag: 'note', attributes: { says: ALREADY_JUDGED }, segments: [] };
}

/**
 * Cuts a session into windows that each fit `batchTokens`, in order and in bounded memory. It always yields a last
 * window, which may be empty, so that the caller can record how far the reading went.
 */
export async function* readWindows<Cursor>(
  entries: Entries<Cursor>,
  { batchTokens, redactor, progress = NO_PROGRESS, instructions = [], fuller, fileContents }: WindowOptions,
): AsyncGenerator<Window<Cursor>> {
  if (!(batchTokens >= MIN_BATCH_TOKENS)) throw new RangeError(`batchTokens must be at least ${MIN_BATCH_TOKENS}.`);
  const limits = {
    allowance: allowanceFor(batchTokens),
    blockTokens: leastRoom(batchTokens),
    redactor,
    fuller,
    fileContents,
  };
  const held = fuller ? new FullerBlocks(redactor) : undefined;
  let window = new WindowBuilder<Cursor>(redactProgress(progress, redactor), batchTokens);
  const close = (next?: Entry<Cursor>): Window<Cursor> => {
    const built = window.build(next);
    window = new WindowBuilder(built.after, batchTokens);
    return held ? { ...built, fuller: held.take(built.after.recent) } : built;
  };
  const take = ({ progress, source }: Step): void => {
    window.progress = progress;
    window.addSource(source);
  };

  for (const event of instructions) {
    const source = toSource(event, { key: event.key, position: 0, turn: 0, turnKey: '' }, event.text);
    take({ progress: withSource(window.progress, source), source });
  }

  for await (const [given, outlook] of withOutlook(entries)) {
    const entry = given.event.inherited ? { ...given, inherited: true } : given;
    const { event } = entry;
    const { part, ...current } = window.progress;
    const resumed = event.kind === 'person' && part?.key === event.key;
    // A prompt that is under way has its place already.
    const step: Step = resumed
      ? { progress: current, block: personBlock(current, event) }
      : advance(current, event, { ...limits, outlook });
    const block = entry.inherited ? inheritedBlock(step.block, window.lastBlock) : step.block;
    const tokens = block ? blockTokens(block) : 0;
    if (window.lastBlock && tokens > window.room(step.progress)) yield close(entry);

    if (block && event.kind === 'person' && !entry.inherited && (resumed || tokens > window.room())) {
      // New redaction rules shift the text, and then the prompt is read from its start again.
      let start = resumed && part && part.length === event.text.length ? part.start : 0;
      window.addSource(step.source);
      for (;;) {
        const [shown, end] = partOf(block, event.text, start, window.room(), redactor);
        window.show(shown);
        window.progress = step.progress;
        if (end >= event.text.length) break;
        window.progress = { ...step.progress, part: { key: event.key, length: event.text.length, start: end } };
        start = end;
        yield close(entry);
      }
    } else {
      if (block && (window.lastBlock || !entry.inherited)) window.show(block, event);
      take(step);
      held?.add(step.fuller);
      // Of what is inherited ahead of the transcript, only the last steps are ever shown.
      if (!window.lastBlock) held?.take(step.progress.recent);
    }
    window.complete(entry);
  }
  yield close();
}
