import type { Redacted, Redactor } from '@touchstone/redact';
import type { Channel, NoticeEvent } from '../../events.js';
import type { LineOutput } from '../../lines/line-format.js';
import { digest, type EventBody, safeId, stampEvent } from '../../records/event-keys.js';
import { asText, asTime, type JsonObject } from '../../records/json.js';
import { changedState } from '../../records/reader-state.js';
import type { LogCounts } from '../../types.js';
import type { PromptTally } from './prompt-tally.js';
import type { State } from './state.js';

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
export class Line {
  readonly record: JsonObject;
  readonly reading: Reading;
  readonly output: LineOutput;

  constructor(record: JsonObject, reading: Reading, output: LineOutput) {
    this.record = record;
    this.reading = reading;
    this.output = output;
  }

  get state(): State {
    return this.reading.state;
  }

  get counts(): LogCounts {
    return this.output.counts;
  }

  /** Replaces the state, if anything changes. An undefined value removes its field. */
  update(change: State): void {
    this.reading.state = changedState(this.state, change);
  }

  readonly redact = (text: string): Redacted => this.reading.redactor.redact(text, this.output.masks);

  /** An id from the log, made safe to store and show. */
  id(value: unknown): string {
    return safeId(asText(value), (text) => this.reading.redactor.redact(text));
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

  person(key: string, channel: Channel, words: string, images = 0): void {
    this.emit(key, { kind: 'person', channel, text: this.redact(words), ...(images > 0 && { images }) });
  }

  notice(what: NoticeEvent['what']): void {
    this.emit(this.key('notice', what), { kind: 'notice', what });
  }
}
