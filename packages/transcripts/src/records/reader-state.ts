import type { Redacted, Redactor } from '@touchstone/redact';
import type { Channel } from '../events.js';
import type { LineOutput } from '../lines/line-source.js';
import { type EventBody, safeId } from './event-keys.js';
import { asText } from './json.js';

const MAX_ENTRIES = 32;

/** A copy of a list with one more entry, and without the oldest once it is full. */
export function appended<Entry>(list: readonly Entry[] | undefined, entry: Entry, limit = MAX_ENTRIES): Entry[] {
  return [...(list ?? []), entry].slice(-limit);
}

/** A copy of a reader's state with a change, or the same state if it changes nothing. Undefined removes a field. */
export function changedState<State extends object>(state: State, change: State): State {
  let differs = false;
  for (const name in change) differs ||= state[name] !== change[name];
  if (!differs) return state;
  const changed: Partial<State> = {};
  for (const name in state) {
    const value = name in change ? change[name] : state[name];
    if (value !== undefined) changed[name] = value;
  }
  for (const name in change) if (change[name] !== undefined) changed[name] = change[name];
  return changed as State;
}

/** A set that holds at least the last `limit` values and at most twice as many, so that memory stays bounded. */
export class RecentSet {
  readonly #limit: number;
  #newer = new Set<string>();
  #older = new Set<string>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  has(value: string): boolean {
    return this.#newer.has(value) || this.#older.has(value);
  }

  add(value: string): void {
    if (this.#newer.size >= this.#limit) [this.#older, this.#newer] = [this.#newer, new Set()];
    this.#newer.add(value);
  }
}

/** One record being read: its redaction, its events and its effect on the reader's state. */
export abstract class RecordLine<Reading extends { readonly redactor: Redactor; state: object }> {
  constructor(
    readonly reading: Reading,
    readonly output: LineOutput,
  ) {}

  get state(): Reading['state'] {
    return this.reading.state;
  }

  /** Replaces the state, if anything changes. An undefined value removes its field. */
  update(change: Reading['state']): void {
    this.reading.state = changedState(this.state, change);
  }

  readonly redact = (text: string): Redacted => this.reading.redactor.redact(text, this.output.masks);

  /** An id from the log, made safe to store and show. */
  id(value: unknown): string {
    return safeId(asText(value), (text) => this.reading.redactor.redact(text));
  }

  abstract emit(key: string, body: EventBody): void;

  person(key: string, channel: Channel, words: string, images = 0): void {
    this.emit(key, { kind: 'person', channel, text: this.redact(words), ...(images > 0 && { images }) });
  }
}
