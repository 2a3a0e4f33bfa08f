import type { MaskCounts } from '@touchstone/redact';
import { appended } from '../appended.js';
import { digest } from '../digest.js';
import { asText, asTime, type JsonObject } from '../json.js';
import { classifyInput, isHuman } from './classify-input.js';
import { textsOf } from './content.js';
import type { Line } from './line.js';
import type { QueuedWords } from './state.js';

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
  if (kind !== 'prompt' || SLASH_COMMAND.test(text)) return undefined;
  const masks: MaskCounts = {};
  return {
    hash: digest(text),
    ...((words !== '' || images > 0) && { text: line.reading.redactor.redact(words, masks), masks }),
    images,
    counted: !text.startsWith('/'),
  };
}

function emitRemoved(line: Line, { hash, text, masks, images, counted }: QueuedWords): void {
  if (counted) line.reading.tally.removed(hash, line.counts);
  if (text === undefined) return;
  for (const [kind, count] of Object.entries(masks ?? {})) {
    line.output.masks[kind] = (line.output.masks[kind] ?? 0) + count;
  }
  line.person(midTurnKey(line, hash), 'mid-turn', text, images);
  line.update({ removed: appended(line.state.removed, hash) });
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
    if (operation === 'remove' && entry?.words) emitRemoved(line, entry.words);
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
  if ((asText(attachment.commandMode) || 'prompt') !== 'prompt' || !isHuman(attachment) || kind === 'harness') {
    silenceQueued(line, hash);
    line.notice('harness');
    return;
  }
  if (kind !== 'prompt') return;
  line.counts.prompts++;
  line.counts.queuedPrompts++;
  line.reading.tally.delivered(hash, line.counts);
  const { removed = [] } = line.state;
  if (removed.includes(hash)) {
    line.update({ removed: removed.toSpliced(removed.indexOf(hash), 1) });
    return;
  }
  silenceQueued(line, hash);
  if (words || images > 0) line.person(midTurnKey(line, hash), 'mid-turn', words, images);
}
