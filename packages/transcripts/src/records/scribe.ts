import { posix, win32 } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Redacted } from '@touchstone/redact';
import type { Channel, InstructionEvent, NoticeEvent, Where } from '../events.js';
import type { LineOutput, ReadStart, RecordReader } from '../lines/line-source.js';
import { type LogCounts, zeroCounts } from '../types.js';
import { actionOf, describeTool, folderOf, pathsOf, type Tools } from './describe-tool.js';
import { digest, type EventBody, safeId, stampEvent } from './event-keys.js';
import { asObject, type JsonObject } from './json.js';
import { appended, changedState, RecentSet } from './reader-state.js';
import { withoutRelayed } from './relayed-text.js';

/** A call whose result needs more than its id. */
interface OpenCall {
  readonly id: string;
  readonly files?: number;
  readonly omitted?: boolean;
}

interface SharedState {
  /** The agent is working in a project that is left out. */
  readonly away?: boolean;
  /** The last thing was left out, and a notice has said so. */
  readonly omitting?: boolean;
  /** The person has stopped the agent, and neither has said anything since. */
  readonly stopped?: boolean;
  readonly calls?: readonly OpenCall[];
}

/** What tells a record from every other, wherever it is copied. */
export interface Stamp {
  readonly id: string;
  readonly at?: string;
  readonly bySubagent?: boolean;
  /** It was copied from a session that is left out. */
  readonly omitted?: boolean;
}

export interface Outcome {
  readonly text: string;
  readonly failed?: boolean;
  /** A hook or a rule turned the call down, so it never ran. */
  readonly refused?: boolean;
  /** The command goes on, and a later result will say how it ended. */
  readonly running?: boolean;
}

const MAX_OPEN_CALLS = 256;
const MAX_REMEMBERED = 100_000;
const ABSOLUTE = /^(?:[a-z]:)?[\\/]/i;

const pathsLike = (path: string): typeof posix => (/^(?:[a-z]:|\\\\)/i.test(path) ? win32 : posix);
const fileCallId = (id: string, index: number): string => (index === 0 ? id : `${id}.${index}`);

/**
 * Keeps the promises that every source makes, so that a reader only says what each record means. It redacts, makes
 * keys, drops repeats, counts, leaves out excluded projects and subagents' work, and serves a read `asHooks`.
 */
export class Scribe<State extends object = object> {
  readonly start: ReadStart;
  state: Partial<State> & SharedState;
  readonly #tools: Tools;
  readonly #seen = new RecentSet(MAX_REMEMBERED);
  readonly #steps = new RecentSet(MAX_OPEN_CALLS);
  #output: LineOutput = { events: [], masks: {}, counts: zeroCounts() };
  #stamp: Stamp = { id: '' };
  #cwd: string | undefined;
  #branch: string | undefined;

  constructor(start: ReadStart, tools: Tools) {
    this.start = start;
    this.state = asObject(start.state) as Partial<State>;
    this.#tools = tools;
    this.#cwd = start.info.cwd;
  }

  /** The reader that hands each record to `read`, which begins by giving it a `stamp`. */
  reader(read: (record: JsonObject) => void): RecordReader {
    const scribe = this;
    return {
      get state() {
        return scribe.state;
      },
      read(record, output) {
        scribe.#output = output;
        read(record);
      },
    };
  }

  stamp(stamp: Stamp): void {
    this.#stamp = stamp;
  }

  /** Replaces the state, which must hold no text of the log. An undefined value removes its field. */
  update(change: Partial<State> | SharedState): void {
    this.state = changedState(this.state, change as typeof this.state);
  }

  count(name: keyof LogCounts): void {
    this.#output.counts[name]++;
  }

  /** The agent now works in this folder. */
  moveTo(cwd: string, branch?: string): void {
    if (!cwd) return;
    [this.#cwd, this.#branch] = [cwd, branch];
    this.update({ away: this.start.leaveOut?.(cwd) || undefined });
  }

  /** The person's words. Gives their event's key, unless there were none or they are a repeat. */
  person(given: string, channel: Channel = 'prompt', images = 0): string | undefined {
    if (this.#isSubagent) return undefined;
    const words = withoutRelayed(given.trim());
    if (words === '' && images === 0) return given.trim() ? void this.harness(given) : undefined;
    const key = this.#key('person', words);
    if (!key) return undefined;
    this.count(channel === 'command' || channel === 'shell' ? 'commands' : 'prompts');
    if (channel === 'mid-turn') this.count('queuedPrompts');
    this.update({ stopped: undefined });
    this.#emit(key, () => ({ kind: 'person', channel, text: this.#redact(words), ...(images > 0 && { images }) }));
    return key;
  }

  /** The person stopped the agent. Several signs of one stop give one event. */
  interruption(): void {
    const key = !this.#isSubagent && this.#key('interruption');
    if (!key || this.state.stopped) return;
    this.count('interruptions');
    this.update({ stopped: true });
    this.#emit(key, () => ({ kind: 'person', channel: 'interruption', text: this.#redact('') }));
  }

  /** The person turned a call down, or answered its question. This takes the place of its result. */
  reply(callId: string, channel: 'rejection' | 'answer', words: string): void {
    const key = this.#key('result', callId);
    if (!key) return;
    const call = this.#close(callId);
    if (this.#isSubagent) return;
    this.count(channel === 'answer' ? 'answers' : 'rejections');
    if (channel === 'rejection' && words) this.count('rejectionFeedback');
    if (channel === 'rejection') this.update({ stopped: true });
    this.#emit(key, () => ({ kind: 'person', channel, text: this.#redact(words.trim()) }), call.omitted);
  }

  message(given: string): void {
    const text = given.trim();
    const key = text && !this.#isSubagent && this.#key('message', text);
    if (!key) return;
    this.update({ stopped: undefined });
    this.#emit(key, () => ({ kind: 'message', text: this.#redact(text), ...this.#where(this.#cwd) }));
  }

  call(callId: string, name: string, input: unknown): void {
    const key = this.#key('call', callId, name);
    if (!key) return;
    this.count('toolCalls');
    const action = actionOf(this.#tools, name);
    if (this.#isSubagent && this.start.inFull && (action === 'command' || action === 'edit')) this.#steps.add(callId);
    if (this.#hides(callId)) return;
    const cwd = this.#resolve(folderOf(input), this.#cwd);
    const places = [cwd, ...pathsOf(action, input).map((path) => this.#resolve(path, cwd))];
    const omitted =
      this.#isAway || places.some((place) => place && place !== this.#cwd && this.start.leaveOut?.(place));
    const id = this.#id(callId);
    const texts = omitted ? [] : describeTool(action, input, this.#redact);
    if (omitted || texts.length > 1) {
      const call = omitted ? { id, omitted } : { id, files: texts.length };
      this.update({ calls: appended(this.state.calls, call, MAX_OPEN_CALLS) });
    }
    if (omitted) this.#omit(key);
    for (const [index, text] of texts.entries()) {
      const [tool, where] = [this.#redact(name), this.#where(action === 'command' ? cwd : this.#cwd)];
      this.#emit(digest(key, index), () => ({ kind: 'call', callId: fileCallId(id, index), tool, ...text, ...where }));
    }
  }

  result(callId: string, { text, failed = false, refused, running }: Outcome): void {
    const key = this.#key(running ? 'running' : 'result', callId);
    if (!key || this.#hides(callId)) return;
    const { id, files = 1, omitted } = running ? this.#open(callId) : this.#close(callId);
    // Colour codes in the middle of a secret would hide it from the redactor.
    const plain = (text.includes('\u001b') ? stripVTControlCharacters(text) : text).trimEnd();
    for (let index = 0; index < files; index++) {
      const body = (): EventBody => ({
        kind: 'result',
        callId: running ? `${id}.running` : fileCallId(id, index),
        failed: failed || refused === true,
        ...(refused && this.start.asHooks && { refused }),
        text: this.#redact(index === 0 ? plain : ''),
      });
      this.#emit(digest(key, index), body, omitted);
    }
  }

  instruction(origin: InstructionEvent['origin'], path: string, given: string): void {
    const text = given.trim();
    const key = text && !this.#isSubagent && this.#key('instruction', path, text);
    if (!key) return;
    const omitted = ABSOLUTE.test(path) && this.start.leaveOut?.(pathsLike(path).dirname(path));
    this.#emit(
      key,
      () => ({ kind: 'instruction', origin, path: this.#redact(path), text: this.#redact(text) }),
      omitted,
    );
  }

  notice(what: NoticeEvent['what'], rewoundTo?: string): void {
    const key = !this.#isSubagent && this.#key(what);
    if (key) this.#emit(key, () => ({ kind: 'notice', what, ...(rewoundTo && { rewoundTo }) }));
  }

  /** A hook or the program itself spoke to the agent. */
  harness(text: string): void {
    const key = !this.#isSubagent && this.#key('harness', text);
    const said = (): object | undefined => (this.hearsHooks ? { said: this.#redact(text) } : undefined);
    if (key) this.#emit(key, () => ({ kind: 'notice', what: 'harness', ...said() }));
  }

  get hearsHooks(): boolean {
    return Boolean(this.start.asHooks ?? this.start.inFull);
  }

  /** A read `inFull` gives what a subagent ran and edited, and one `asHooks` all its calls. */
  #hides(callId: string): boolean {
    return this.#isSubagent && !this.start.asHooks && !this.#steps.has(callId);
  }

  get #isSubagent(): boolean {
    return this.start.info.subagent || this.#stamp.bySubagent === true;
  }

  get #isAway(): boolean {
    return this.state.away === true || this.#stamp.omitted === true;
  }

  readonly #redact = (text: string): Redacted => this.start.redactor.redact(text, this.#output.masks);

  #id(callId: string): string {
    return safeId(callId, (text) => this.start.redactor.redact(text));
  }

  /** Undefined for a repeat. */
  #key(...parts: readonly string[]): string | undefined {
    const key = digest(this.start.info.agent, this.#stamp.id, ...parts);
    if (this.#seen.has(key)) return undefined;
    this.#seen.add(key);
    return key;
  }

  #resolve(path: string, from: string | undefined): string | undefined {
    if (ABSOLUTE.test(path)) return pathsLike(path).normalize(path);
    return path && from ? pathsLike(from).join(from, path) : from;
  }

  #open(callId: string): OpenCall {
    const id = this.#id(callId);
    return this.state.calls?.find((call) => call.id === id) ?? { id };
  }

  #close(callId: string): OpenCall {
    const call = this.#open(callId);
    const others = this.state.calls?.filter((each) => each !== call);
    // An agent may write a result again, so an omitted call is never forgotten on purpose.
    if (call.files) this.update({ calls: others });
    return call;
  }

  #where(cwd: string | undefined): { where: Where } | undefined {
    const { asHooks, redactor } = this.start;
    if (!asHooks) return undefined;
    const mask = (text: string | undefined): Redacted | undefined =>
      text === undefined ? text : redactor.redact(text);
    const where = { cwd: mask(cwd), top: mask(cwd && asHooks.topOf(cwd)), branch: mask(this.#branch) };
    this.#branch = undefined;
    return { where };
  }

  #omit(key: string): void {
    if (this.state.omitting || this.#isSubagent) return;
    this.update({ omitting: true });
    this.#output.events.push({ kind: 'notice', what: 'excluded', key: digest(key, 'excluded') });
  }

  #emit(key: string, body: () => EventBody, omitted = false): void {
    if (omitted || this.#isAway) this.#omit(key);
    else {
      this.update({ omitting: undefined });
      const event = stampEvent(body(), key, this.#stamp.at);
      this.#output.events.push(this.#isSubagent ? { ...event, bySubagent: true } : event);
    }
  }
}
