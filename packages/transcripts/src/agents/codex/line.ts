import type { MaskCounts } from '@touchstone/redact';
import type { NoticeEvent } from '../../events.js';
import type { LineOutput, ReadStart } from '../../lines/line-source.js';
import { digest, type EventBody, stampEvent } from '../../records/event-keys.js';
import { asText, asTime, isObject, type JsonObject } from '../../records/json.js';
import { RecordLine } from '../../records/reader-state.js';
import type { ScriptCall, ScriptPiece } from './script/parse-script.js';

/** A call whose result needs more than its own line to be read. */
export interface OpenCall {
  readonly id: string;
  /** How many files a patch changes. Each has a call event, and gets a result. */
  readonly files?: number;
  /** The call that started the process for which this one waits. */
  readonly waitsFor?: string;
  readonly asks?: true;
  readonly omitted?: true;
}

/** A command that outlived its call. */
export interface Process {
  readonly number: string;
  readonly callId: string;
  readonly omitted?: true;
}

/** A script that has not ended. Nothing of it is emitted before its first output, when its steps are known. */
export interface Script {
  readonly id: string;
  readonly key: string;
  /** Its redacted text, until it is emitted or found needless. */
  readonly pieces?: readonly ScriptPiece[];
  readonly masks?: MaskCounts;
  readonly calls: readonly ScriptCall[];
  /** It works out where to act, so its text does not tell. */
  readonly opaque?: boolean;
  /** The marks of the steps since its last output. */
  readonly steps?: readonly string[];
  /** The number by which the agent waits for it, and the id of the call that does. */
  readonly cell?: string;
  readonly waiter?: string;
  readonly omitted?: true;
}

/** What the reader remembers between lines. It is stored, so every list is bounded and all text is redacted. */
export interface State {
  /**
   * What keys are made from: the turn's id and its prompts so far, or in a log without such ids, the first session
   * of its line and every prompt since. A fork repeats these, though not the times.
   */
  readonly scope?: string;
  /** How many events in this scope had no id of their own. */
  readonly unnamed?: number;
  /** A hash of the turn's id. */
  readonly turn?: string;
  /** When the file's own header was written, if it is a fork's. Null if it is not. */
  readonly forkedAt?: number | null;
  /** The time at which the turn really began, while a fork replays it. */
  readonly replayedAt?: string;
  /** A turn has begun, and has not ended: before the agent's first step, and after it. */
  readonly phase?: 'begun' | 'working';
  /** The keys of recent prompts. */
  readonly prompts?: readonly string[];
  /** When a prompt last came as an event, which makes the model-facing copies redundant. */
  readonly promptEvent?: 'this-turn' | 'earlier';
  /** The form and the hash of the prompt event just read. */
  readonly lastPrompt?: readonly [form: string, hash: string];
  /** Model-facing prompts that an event may yet replace, and the scope before them. */
  readonly provisional?: { readonly count: number; readonly answers?: number; readonly scope?: string };
  /** A hash of the AGENTS.md text in force. */
  readonly instructions?: string;
  readonly calls?: readonly OpenCall[];
  readonly processes?: readonly Process[];
  readonly scripts?: readonly Script[];
  /** Commands that were shown with their script, and whose steps are still to be recorded. */
  readonly running?: readonly { readonly mark: string; readonly callId: string }[];
  /** The log records each command and patch of a script, once it has ended. */
  readonly recordsSteps?: true;
  /** A command that was left out, or may have had to be, could still be running. */
  readonly strayed?: true;
  /** The turn is a copy from another agent's session. */
  readonly imported?: true;
  /** The person has stopped the agent, which has done nothing since. */
  readonly stopped?: true;
  /** A compaction has been noticed, and may be announced again. */
  readonly compacting?: true;
  /** The working directory is in a project that is left out. */
  readonly away?: true;
  /** The last event was left out, and a notice has said so. */
  readonly omitting?: true;
}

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
export class Line extends RecordLine<Reading> {
  readonly payload: JsonObject;
  readonly #at: string | undefined;

  constructor({ payload, at }: Envelope, reading: Reading, output: LineOutput) {
    super(reading, output);
    this.payload = payload;
    this.#at = at;
  }

  /** Adds to a total, unless the line is left out or imported. */
  count(name: keyof LineOutput['counts'], amount = 1): void {
    if (!this.state.away && !this.state.imported) this.output.counts[name] += amount;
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
