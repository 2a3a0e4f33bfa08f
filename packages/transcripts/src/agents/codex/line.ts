import type { Redacted } from '@touchstone/redact';
import type { Channel, NoticeEvent } from '../../events.js';
import type { LineOutput, ReadStart } from '../../lines/line-format.js';
import { digest, type EventBody, safeId, stampEvent } from '../../records/event-keys.js';
import { asText, asTime, isObject, type JsonObject } from '../../records/json.js';
import { changedState } from '../../records/reader-state.js';
import type { State } from './state.js';

/** A line of a rollout, in the shape of the current versions. */
export interface Envelope {
  readonly type: string;
  readonly payload: JsonObject;
  readonly at?: string;
  /** The oldest versions write their header and items with no envelope. */
  readonly bare?: true;
}

/** Wraps a record of any version. */
export function envelopeOf(record: JsonObject): Envelope {
  const { type, payload } = record;
  const at = asTime(record.timestamp);
  if (isObject(payload)) return { type: asText(type), payload, at };
  if (record.record_type === 'state') return { type: 'state', payload: {}, bare: true };
  const isHeader = type === undefined && at && asText(record.id) && !('role' in record);
  return { type: isHeader ? 'session_meta' : 'response_item', payload: record, at, bare: true };
}

/** What lasts for a whole read. */
export interface Reading extends Omit<ReadStart, 'state'> {
  state: State;
}

/** One record being read: its keys, its redaction and its effect on the state. */
export class Line {
  readonly payload: JsonObject;
  readonly reading: Reading;
  readonly output: LineOutput;
  readonly #at: string | undefined;

  constructor({ payload, at }: Envelope, reading: Reading, output: LineOutput) {
    this.payload = payload;
    this.reading = reading;
    this.output = output;
    this.#at = at;
  }

  get state(): State {
    return this.reading.state;
  }

  /** Replaces the state, if anything changes. An undefined value removes its field. */
  update(change: State): void {
    this.reading.state = changedState(this.state, change);
  }

  /** Adds to a total, unless the line is left out or imported. */
  count(name: keyof LineOutput['counts'], amount = 1): void {
    if (!this.state.away && !this.state.imported) this.output.counts[name] += amount;
  }

  readonly redact = (text: string): Redacted => this.reading.redactor.redact(text, this.output.masks);

  /** An id from the log, made safe to store and show. */
  id(value: unknown): string {
    return safeId(asText(value), (text) => this.reading.redactor.redact(text));
  }

  /** The key of an event that the parts tell from all others of its scope. */
  key(...parts: readonly (string | number)[]): string {
    return digest(this.state.scope ?? '', ...parts);
  }

  /** The key of an event that may be repeated word for word. */
  nextKey(...parts: readonly string[]): string {
    const unnamed = (this.state.unnamed ?? 0) + 1;
    this.update({ unnamed });
    return this.key(unnamed, ...parts);
  }

  emit(key: string, body: EventBody): void {
    if (this.state.away) this.omit(key);
    else {
      this.#push(key, body);
      this.update({ omitting: undefined });
    }
  }

  /** Leaves an event out. One notice stands for each run of them. */
  omit(key: string): void {
    if (!this.state.omitting) this.#push(digest(key, 'excluded'), { kind: 'notice', what: 'excluded' });
    this.update({ omitting: true });
  }

  person(key: string, channel: Channel, words: string, images = 0): void {
    this.emit(key, { kind: 'person', channel, text: this.redact(words), ...(images > 0 && { images }) });
  }

  notice(what: NoticeEvent['what']): void {
    this.emit(this.nextKey(what), { kind: 'notice', what });
  }

  /** Notes a step of the agent's, after which no copy of the last prompt can follow. */
  agentActs(): void {
    const phase = this.state.phase && 'working';
    this.update({ provisional: undefined, lastPrompt: undefined, stopped: undefined, compacting: undefined, phase });
  }

  #push(key: string, body: EventBody): void {
    const event = stampEvent(body, key, this.state.replayedAt ?? this.#at);
    if (!this.state.imported) this.output.events.push(event);
    // The copy serves only in place of its original, and does not say in which project each turn was made.
    else if (!this.reading.hasHistory && !this.reading.leaveOut) this.output.events.push({ ...event, inherited: true });
  }
}
