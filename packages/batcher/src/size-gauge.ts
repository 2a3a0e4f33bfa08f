import type { SessionEvent } from '@touchstone/transcripts';
import {
  type CallNote,
  CLOSING_MESSAGE,
  holdsPassages,
  type Keep,
  keepOfDetail,
  keepOfResult,
  keepOfSubject,
  keepWithoutConsent,
  NARRATION,
  noteCall,
  PLAN,
} from './blocks/evidence.js';
import { SMALLEST_CUT } from './blocks/excerpt.js';
import { LOOKAHEAD, outlookOf } from './blocks/outlook.js';
import {
  type Allowance,
  allowanceFor,
  BYTES_PER_TOKEN,
  EARLIER_FRAME_TOKENS,
  PACKET_FRAME_TOKENS,
  SESSION_FRAME_TOKENS,
  type Sized,
} from './packets/budget.js';
import { instructionKey } from './packets/instructions.js';
import { MAX_OPEN_CALLS, MAX_RECENT } from './windows/advance.js';
import { isBareCommand, leastRoom } from './windows/window-builder.js';

/** The usual bytes of markup round each kind of event, and of the marker for a cut. */
const MARKUP = { person: 29, message: 26, plan: 39, call: 29, result: 25, notice: 58, instruction: 40, cut: 23 };
/** What an element gains when all its text is left out. */
const OMITTED_ATTRIBUTE = 6;
/** The share of its room that a part of a long prompt takes. */
const PART_FILLS = 0.9;

/** How much of the room for failures and for what is spoken of is used as a rule, and how far a whole line overshoots an end. */
const PICKED = { share: 0.2, overshoot: 30 };

function keptBytes(
  text: string,
  { head, tail, failures = 0, spoken = 0 }: Keep,
  weight: number,
  dropped = MARKUP.cut,
): number {
  if (text === '') return 0;
  if (head + tail === 0) return dropped;
  const picked = failures + spoken > 0 ? Math.round((failures + spoken) * PICKED.share) + PICKED.overshoot : 0;
  if (text.length <= (head + tail) * weight + picked + SMALLEST_CUT) return Buffer.byteLength(text);
  const ends =
    Buffer.byteLength(text.slice(0, head * weight + picked)) +
    Buffer.byteLength(text.slice(text.length - tail * weight));
  return ends + MARKUP.cut;
}

/**
 * Tells about how many windows and tokens `readWindows` would make of a session, without passages of files. It reads no
 * text line by line, so it is many times quicker, counts repeats that would be folded, and needs no redaction.
 */
export class SizeGauge {
  readonly #batchTokens: number;
  readonly #leastRoom: number;
  readonly #allowance: Allowance;
  readonly #ahead: SessionEvent<string>[] = [];
  readonly #inherited: boolean[] = [];
  readonly #calls = new Map<string, CallNote>();
  readonly #recent: number[] = [];
  readonly #size = { windows: 0, tokens: 0 };
  #promptTokens = 0;
  /** Of a prompt that is being read in parts. */
  #partTokens = 0;
  #instructionTokens = 0;
  readonly #instructions = new Map<string, number>();
  /** The tokens of the open window, less its frame and instructions. */
  #used = 0;
  #worthJudging = false;

  constructor(batchTokens: number) {
    this.#batchTokens = batchTokens;
    this.#leastRoom = leastRoom(batchTokens);
    this.#allowance = allowanceFor(batchTokens);
  }

  /** An `inherited` event is only context. */
  read(event: SessionEvent<string>, inherited = false): void {
    this.#inherited.push(inherited || event.inherited === true);
    if (this.#ahead.push(event) > LOOKAHEAD) this.#takeNext();
  }

  /** The windows that need a call, and their tokens. Call it at the end of the log. */
  end(): Sized & { readonly windows: number } {
    while (this.#ahead.length > 0) this.#takeNext();
    this.#close();
    const shown = Math.min(1, this.#allowance.instructions / this.#instructionTokens);
    const shared = [...this.#instructions].map(([key, tokens]) => [key, Math.floor(tokens * shown)] as const);
    return this.#size.windows === 1 && shared.length > 0 ? { ...this.#size, shared } : this.#size;
  }

  #takeNext(): void {
    const [event, inherited] = [this.#ahead.shift(), this.#inherited.shift()];
    if (!event) return;
    const tokens = Math.ceil((MARKUP[event.kind] + this.#contentBytes(event)) / BYTES_PER_TOKEN);
    if (event.kind === 'instruction') {
      this.#instructionTokens += tokens;
      this.#instructions.set(instructionKey(event.text), tokens);
      return;
    }
    if (!inherited) this.#show(event, event.kind === 'person' ? tokens : Math.min(tokens, this.#leastRoom));
    if (event.kind === 'person' || event.kind === 'plan') this.#promptTokens += tokens;
    else if (this.#recent.push(tokens) > MAX_RECENT) this.#recent.shift();
  }

  #contentBytes(event: SessionEvent<string>): number {
    if (event.kind === 'notice') return 0;
    if (event.kind === 'person' || event.kind === 'instruction') return Buffer.byteLength(event.text);
    const { closing, weight } = outlookOf(this.#ahead);
    if (event.kind === 'plan') return keptBytes(event.text, PLAN, weight);
    if (event.kind === 'message') return keptBytes(event.text, closing ? CLOSING_MESSAGE : NARRATION, weight);
    if (event.kind === 'result') {
      const call = this.#calls.get(event.callId);
      this.#calls.delete(event.callId);
      return keptBytes(
        event.text,
        (holdsPassages(event, call) ? keepWithoutConsent : keepOfResult)(event, call),
        weight,
        OMITTED_ATTRIBUTE,
      );
    }
    if (this.#calls.size >= MAX_OPEN_CALLS) this.#calls.clear();
    this.#calls.set(event.callId, noteCall(event));
    const detail = keptBytes(event.detail, keepOfDetail(event), weight);
    return event.tool.length + keptBytes(event.subject, keepOfSubject(event), weight) + detail;
  }

  #show(event: SessionEvent<string>, tokens: number): void {
    const worthJudging =
      event.kind === 'person' ? !isBareCommand(event.channel, [event.text]) : event.kind !== 'notice';
    // Only a prompt can be larger than a window, and it is read in parts.
    for (let left = tokens; left > 0; ) {
      if (left > this.#room()) this.#close();
      this.#used ||= this.#earlierTokens();
      const part = left > this.#room() ? Math.ceil(this.#room() * PART_FILLS) : left;
      this.#used += part;
      this.#worthJudging ||= worthJudging;
      left -= part;
      this.#partTokens = left > 0 ? tokens : 0;
    }
  }

  #frameTokens(): number {
    return SESSION_FRAME_TOKENS + Math.min(this.#allowance.instructions, this.#instructionTokens);
  }

  #room(): number {
    return this.#batchTokens - PACKET_FRAME_TOKENS - this.#frameTokens() - this.#used;
  }

  #earlierTokens(): number {
    const { reported, prompts, recent, failures } = this.#allowance;
    const recentTokens = this.#recent.reduce((sum, tokens) => sum + tokens, 0);
    const promptTokens = this.#promptTokens + this.#partTokens;
    if (recentTokens + promptTokens === 0) return 0;
    const carried = Math.min(prompts, promptTokens) + Math.min(recent, recentTokens);
    // Commands that still fail are not followed, and are taken to fill half of their room.
    return EARLIER_FRAME_TOKENS + reported + carried + Math.floor(failures / 2);
  }

  #close(): void {
    if (this.#worthJudging) {
      this.#size.windows++;
      this.#size.tokens += this.#frameTokens() + this.#used;
    }
    this.#used = 0;
    this.#worthJudging = false;
  }
}
