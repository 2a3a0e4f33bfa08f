import type { MaskCounts, Redactor } from '@touchstone/redact';
import type { NoticeEvent } from '../../events.js';
import type { LineOutput } from '../../lines/line-source.js';
import { digest, type EventBody, stampEvent } from '../../records/event-keys.js';
import { asText, asTime, type JsonObject } from '../../records/json.js';
import { RecentSet, RecordLine } from '../../records/reader-state.js';
import type { LogCounts } from '../../types.js';

const REMEMBERED = 50_000;

/** Counts the prompts that only the queue records. A line before or after can show that one is not such a prompt. */
export class PromptTally {
  readonly #delivered = new RecentSet(REMEMBERED);
  readonly #queueOnly = new Map<string, number>();

  delivered(hash: string, counts: LogCounts): void {
    this.#delivered.add(hash);
    counts.queueOnlyPrompts -= Math.min(counts.queueOnlyPrompts, this.#queueOnly.get(hash) ?? 0);
    this.#queueOnly.delete(hash);
  }

  removed(hash: string, counts: LogCounts): void {
    if (this.#delivered.has(hash)) return;
    if (this.#queueOnly.size >= REMEMBERED) this.#queueOnly.clear();
    this.#queueOnly.set(hash, (this.#queueOnly.get(hash) ?? 0) + 1);
    counts.queueOnlyPrompts++;
  }
}

/** Something in the input queue. Only a prompt has `words`. */
export interface QueueEntry {
  /** A hash of the content as it was queued. */
  readonly id: string;
  readonly words?: QueuedWords;
}

export interface QueuedWords {
  /** A hash of the raw words, to know them again in another line. */
  readonly hash: string;
  /** Redacted. Absent when there is nothing left to emit. */
  readonly text?: string;
  readonly masks?: MaskCounts;
  readonly images: number;
  readonly counted: boolean;
}

/** Words that have left the queue, with the key and time of their leaving. */
export interface HeldWords extends QueuedWords {
  readonly key: string;
  readonly at?: string;
}

/** A call whose result may hold more than tool output. */
export interface OpenCall {
  readonly id: string;
  readonly awaits: 'answer' | 'approval' | 'skill';
  /** The plan or the skill's name, redacted. */
  readonly text?: string;
}

/** What the reader remembers between lines. It is stored, so every list is bounded and all text is redacted. */
export interface State {
  readonly queue?: readonly QueueEntry[];
  /** Whether this version follows queued words with an attachment that names their sender. Absent until a line says. */
  readonly namesSenders?: boolean;
  /** Words that wait for that attachment. */
  readonly held?: readonly HeldWords[];
  /** Hashes of words from another sender, which the queue may yet repeat. */
  readonly disowned?: readonly string[];
  /** Hashes of words that have left the queue, which an attachment may yet repeat. */
  readonly removed?: readonly string[];
  readonly calls?: readonly OpenCall[];
  /** Recent prompts: a hash of the parent's uuid, and the prompt's key. */
  readonly prompts?: readonly (readonly [parent: string, key: string])[];
  /** A command or skill whose body may come next. Its name is redacted. */
  readonly command?: { readonly name: string; readonly byAgent: boolean };
  /** The person has stopped the agent, which has done nothing since. */
  readonly stopped?: true;
  /** A compaction has been noticed and its summary may follow. */
  readonly compacting?: true;
  readonly inSidechain?: true;
  /** The working directory is in a project that is left out. Some lines name none. */
  readonly away?: true;
  /** The last line was left out, and a notice has said so. */
  readonly omitting?: true;
  /** Hashes of the ids of calls that were left out, whose results must be too. */
  readonly omittedCalls?: readonly string[];
  /** A running hash of the lines that have neither uuid nor time, which tells equal ones apart. */
  readonly anonymous?: string;
}

/** What lasts for a whole read. */
export interface Reading {
  readonly redactor: Redactor;
  readonly tally: PromptTally;
  state: State;
}

/** A record's uuid, if it is one that no other record has. Published logs sometimes have theirs blanked. */
export function uniqueId(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' && !value.includes('REDACTED') ? value : undefined;
}

/** One record being read: its keys, its redaction and its effect on the state. */
export class Line extends RecordLine<Reading> {
  readonly record: JsonObject;

  constructor(record: JsonObject, reading: Reading, output: LineOutput) {
    super(reading, output);
    this.record = record;
  }

  get counts(): LogCounts {
    return this.output.counts;
  }

  /** The key of one block of this record. */
  key(block: number | string, raw: string): string {
    const { uuid, parentUuid, timestamp } = this.record;
    const id = uniqueId(uuid);
    if (id) return digest(id, block, raw);
    if (asText(timestamp)) return digest(asText(uuid), asText(parentUuid), asText(timestamp), block, raw);
    const anonymous = digest(this.state.anonymous ?? '', block, raw);
    this.update({ anonymous });
    return anonymous;
  }

  emit(key: string, body: EventBody): void {
    this.output.events.push(stampEvent(body, key, asTime(this.record.timestamp)));
  }

  notice(what: NoticeEvent['what']): void {
    this.emit(this.key('notice', what), { kind: 'notice', what });
  }
}
