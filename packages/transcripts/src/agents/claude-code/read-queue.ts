import type { MaskCounts } from '@touchstone/redact';
import { digest, stampEvent } from '../../records/event-keys.js';
import { asText, asTime, type JsonObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import { withoutRelayed } from '../../records/relayed-text.js';
import { classifyInput, isHuman, textsOf } from './classify-input.js';
import type { HeldWords, Line, QueuedWords } from './line.js';

const SLASH_COMMAND = /^\/[\w:.-]+(?:\s|$)/;
const MAX_QUEUE_LENGTH = 256;

/**
 * A `remove` and its attachment are written with one time. Keying by that, and not by the attachment's uuid,
 * gives the same key in a fork that copied the attachment and left the queue behind.
 */
function midTurnKey(line: Line, hash: string): string {
  const at = asTime(line.record.timestamp);
  return at ? digest('mid-turn', at, hash) : line.key('mid-turn', hash);
}

function queuedWords(line: Line): QueuedWords | undefined {
  const { kind, text, words, images } = classifyInput(line.record.content);
  if (kind !== 'prompt' || SLASH_COMMAND.test(text) || !isHuman(line.record)) return undefined;
  const masks: MaskCounts = {};
  return {
    hash: digest(text),
    ...((words !== '' || images > 0) && { text: line.reading.redactor.redact(words, masks), masks }),
    images,
    counted: !text.startsWith('/'),
  };
}

function emitHeld(line: Line, { hash, text = '', masks, images, counted, key, at }: HeldWords): void {
  if (counted) line.reading.tally.removed(hash, line.counts);
  // A stored queue may have been filled by a reader that knew fewer senders.
  const words = withoutRelayed(text);
  if (!words && images === 0) return;
  for (const [kind, count] of Object.entries(masks ?? {})) {
    line.output.masks[kind] = (line.output.masks[kind] ?? 0) + count;
  }
  const body = {
    kind: 'person',
    channel: 'mid-turn',
    text: line.redact(words),
    ...(images > 0 && { images }),
  } as const;
  line.output.events.push(stampEvent(body, key, at));
}

/** Emits the held words as the person's, now that the session has gone on and no line has said otherwise. */
export function releaseHeld(line: Line): void {
  for (const words of line.state.held ?? []) emitHeld(line, words);
  line.update({ held: undefined, disowned: undefined });
}

/** The queue does not say who sent an entry, so its words are held for the attachment that does. */
function readRemoved(line: Line, words: QueuedWords): void {
  const { hash, text, counted } = words;
  if (line.state.disowned?.includes(hash) || !isHuman(line.record)) return;
  if (text === undefined) {
    if (counted) line.reading.tally.removed(hash, line.counts);
    return;
  }
  const at = asTime(line.record.timestamp);
  const held = { ...words, key: midTurnKey(line, hash), ...(at && { at }) };
  if (line.state.namesSenders === false) emitHeld(line, held);
  else line.update({ held: appended(line.state.held, held, MAX_QUEUE_LENGTH) });
  line.update({ removed: appended(line.state.removed, hash) });
}

function takeHeld(line: Line, hash: string): HeldWords | undefined {
  const { held = [] } = line.state;
  const taken = held.find((each) => each.hash === hash);
  if (taken) line.update({ held: held.length > 1 ? held.filter((each) => each !== taken) : undefined });
  return taken;
}

/** Follows the input queue. `remove` hands text to the running turn; after `dequeue` it gets a line of its own. */
export function readQueue(line: Line): void {
  const { operation, content } = line.record;
  const queue = line.state.queue ?? [];
  const id = digest(...textsOf(content));
  if (operation === 'enqueue') {
    const words = queuedWords(line);
    line.update({ queue: appended(queue, words ? { id, words } : { id }, MAX_QUEUE_LENGTH) });
  } else if (operation === 'popAll') {
    line.update({ queue: undefined });
  } else if (operation === 'dequeue' || operation === 'remove') {
    const entry = queue.find((each) => each.id === id) ?? queue[0];
    line.update({ queue: queue.length > 1 ? queue.filter((each) => each !== entry) : undefined });
    if (operation === 'remove' && entry?.words) readRemoved(line, entry.words);
  }
}

/** Keeps a queued copy of some words from being emitted, now that another line speaks for them. */
function silenceQueued(line: Line, hash: string): void {
  const { queue = [] } = line.state;
  const index = queue.findIndex(({ words }) => words?.hash === hash && words.text !== undefined);
  const entry = queue[index];
  if (!entry?.words) return;
  const { text: _text, masks: _masks, ...words } = entry.words;
  line.update({ queue: queue.with(index, { id: entry.id, words }) });
}

/** Notes that some words are another agent's or a program's, wherever the queue has them or is yet to. */
export function disown(line: Line, hash: string): void {
  const { removed, disowned } = line.state;
  if (takeHeld(line, hash)) line.update({ removed: removed?.filter((each) => each !== hash) });
  silenceQueued(line, hash);
  line.update({ disowned: appended(disowned, hash) });
}

/** Notes that an ordinary prompt has delivered some words. It starts a turn, so no attachment is still due. */
export function markDelivered(line: Line, hash: string): void {
  line.reading.tally.delivered(hash, line.counts);
  silenceQueued(line, hash);
  line.update({ removed: undefined });
}

/** Reads input that reached a running turn. The queue's `remove` for the same text comes before or after. */
export function readQueuedCommand(line: Line, attachment: JsonObject): void {
  const { kind, text, words, images } = classifyInput(attachment.prompt);
  const hash = digest(text);
  const human = isHuman(attachment) && isHuman(line.record) && kind !== 'harness';
  if (!human || (asText(attachment.commandMode) || 'prompt') !== 'prompt') {
    disown(line, hash);
    line.notice('harness');
    return;
  }
  if (kind !== 'prompt') return;
  line.counts.prompts++;
  line.counts.queuedPrompts++;
  line.reading.tally.delivered(hash, line.counts);
  const { removed = [] } = line.state;
  const held = takeHeld(line, hash);
  if (held) emitHeld(line, held);
  if (held || removed.includes(hash)) {
    line.update({ removed: removed.filter((_, index) => index !== removed.indexOf(hash)) });
    return;
  }
  silenceQueued(line, hash);
  if (words || images > 0) line.person(midTurnKey(line, hash), 'mid-turn', words, images);
}
