import { hash } from 'node:crypto';
import type { Redacted } from '@touchstone/redact';
import type { CallEvent, PersonEvent, ResultEvent, SessionEvent } from '@touchstone/transcripts';
import type { Signal } from './signal.js';

/** The most calls, files and runs of calls that are remembered, each. */
const REMEMBERED = 500;
const EXCERPT = 100;
const QUICK_MS = 60_000;
const PROMPTS = new Set(['prompt', 'mid-turn', 'command']);
/** An edit that a hook, a rule or the person stopped was not refused by the tool. */
const DENIED =
  /^(?:<\w+>)?(?:Error: )?(?:PreToolUse|Hook |Blocked|Permission (?:to|for) |Claude requested permissions|The user doesn't want)|\b(?:by|from) (?:a |the )?(?:\w+ )?hook\b|denied by|rejected by (?:the )?user/i;
const POLLING_TOOL = /(?:Bash|Task|Agent)Output|write_stdin|(?:^|_)(?:wait|poll|sleep|monitor)|screenshot|snapshot/i;
const POLLING_COMMAND = /\b(?:sleep \d|gh (?:run (?:view|watch|list)|pr checks)\b)/;

/** A text up to this length is kept as it is until a signal needs it. */
const KEPT_WHOLE = 2000;
const SHORT_KEY = 400;

/** Gives an excerpt. Few are ever shown, so they are made late. */
type Quote = () => string;

/** What is kept of a call until its result comes. */
interface OpenCall {
  readonly quote: Quote;
  readonly at: string | undefined;
  readonly edits?: string;
  /** Stands for its tool and arguments, unless repeating it is normal. */
  readonly key?: string;
}

/** Calls with the same tool, arguments and output. */
interface Run {
  readonly first: OpenCall;
  last: number;
  calls: number;
  quickGaps: number;
  /** The longest gap under the limit and the shortest over it, which decide the median when half are quick. */
  middle: [number, number];
  inherited: number;
}

/** The text is redacted already. It is copied, since a slice would keep the whole of it alive. */
function excerpt(text: string): string {
  const characters = [
    ...text
      .slice(0, EXCERPT * 3)
      .replace(/<\/?tool_use_error>/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return characters.length > EXCERPT ? `${characters.slice(0, EXCERPT).join('')}…` : characters.join('');
}

/** Made apart, so that it keeps nothing but the excerpt alive. */
function made(text: string): Quote {
  return () => text;
}

/** Stands for a text in a map. A short one is cheaper to keep than to hash. */
const keyOf = (text: string): string => (text.length <= SHORT_KEY ? text : hash('sha1', text, 'base64'));

/** Sets a value, and returns the oldest one if that had to make room. */
function remember<Value>(map: Map<string, Value>, key: string, value: Value): Value | undefined {
  map.set(key, value);
  if (map.size <= REMEMBERED) return undefined;
  const [oldest = '', dropped] = map.entries().next().value ?? [];
  map.delete(oldest);
  return dropped;
}

function mayRepeat({ action, tool, subject }: CallEvent<string>): boolean {
  return action === 'track' || POLLING_TOOL.test(tool) || (action === 'command' && POLLING_COMMAND.test(subject));
}

export interface DetectorOptions {
  /** What the person did in a subagent's log is also in its parent's, and is counted there. */
  readonly subagent?: boolean;
  /** For events that have not been redacted. It is given the whole of each text that a signal quotes. */
  readonly redact?: (text: string) => string;
}

/** Finds the friction in one log, event by event, in bounded memory. Unless `Text` is `Redacted`, it needs `redact`. */
export class SignalDetector<Text extends string = Redacted> {
  readonly #report: (signal: Signal) => void;
  readonly #subagent: boolean;
  readonly #redact: (text: string) => string;
  readonly #open = new Map<string, OpenCall>();
  /** Files whose last edit the tool refused, with its reason. */
  readonly #refused = new Map<string, string>();
  readonly #runs = new Map<string, Run>();
  #lastCall: Quote | undefined;

  constructor(report: (signal: Signal) => void, { subagent = false, redact = (text) => text }: DetectorOptions = {}) {
    this.#redact = redact;
    this.#report = report;
    this.#subagent = subagent;
  }

  /** An `inherited` event was counted in the log that this one was forked from. */
  read(event: SessionEvent<Text>, inherited = false): void {
    if (event.kind === 'person') this.#person(event, inherited);
    else if (event.kind === 'call') this.#call(event, inherited);
    else if (event.kind === 'result') this.#result(event, inherited);
    else if (event.kind === 'message') this.#lastCall = undefined;
  }

  /** Reports the repeated calls that are under way. Call it at the end of the log. */
  end(): void {
    if (this.#runs.size === 0) return;
    for (const run of this.#runs.values()) this.#close(run);
    this.#runs.clear();
  }

  #person({ channel, text, at }: PersonEvent<string>, inherited: boolean): void {
    this.end();
    if (PROMPTS.has(channel)) {
      this.#refused.clear();
      if (channel !== 'mid-turn') this.#open.clear();
    }
    // A rejection stands in for its call's result, and results come in the order of their calls.
    const [callId = '', waiting] = this.#open.entries().next().value ?? [];
    if (channel === 'rejection') this.#open.delete(callId);
    if (channel === 'answer') this.#open.clear();
    if (inherited || this.#subagent) return;
    if (channel === 'rejection') {
      const call = (waiting?.quote ?? this.#lastCall)?.() ?? 'A call';
      this.#report({ kind: 'rejections', at, text: text ? `${call}: "${excerpt(this.#redact(text))}"` : call });
    } else if (channel === 'interruption') {
      this.#report({
        kind: 'interruptions',
        at,
        text: this.#lastCall ? `At ${this.#lastCall()}` : 'While the agent was replying',
      });
    }
  }

  #quote(tool: string, subject: string): Quote {
    const redact = this.#redact;
    const quote = (): string => excerpt(`${redact(tool)} ${redact(subject).slice(0, EXCERPT * 3)}`);
    return tool.length + subject.length <= KEPT_WHOLE ? quote : made(quote());
  }

  #call(call: CallEvent<string>, inherited: boolean): void {
    const { tool, subject, detail, at, callId } = call;
    const quote = this.#quote(tool, subject);
    this.#lastCall = quote;
    if (call.action === 'ask' || call.action === 'plan') this.#open.clear();
    if (call.action !== 'edit') {
      remember(this.#open, callId, {
        quote,
        at,
        key: mayRepeat(call) ? undefined : keyOf(`${tool}\0${subject}\0${detail}`),
      });
      return;
    }
    this.end();
    const file = keyOf(subject);
    const reason = this.#refused.get(file);
    this.#refused.delete(file);
    if (reason !== undefined && !inherited) this.#report({ kind: 'editRetries', at, text: `${quote()}: ${reason}` });
    remember(this.#open, callId, { quote, at, edits: file });
  }

  #result({ callId, failed, text }: ResultEvent<string>, inherited: boolean): void {
    const call = this.#open.get(callId);
    this.#open.delete(callId);
    if (call?.edits && failed && !DENIED.test(text.slice(0, 200)))
      remember(this.#refused, call.edits, excerpt(this.#redact(text)));
    // The reader shows every image as the same word, so two of them cannot be told apart.
    if (!call?.key || text === '(image)') return;

    const [key, time] = [keyOf(`${call.key}\0${text}`), Date.parse(call.at ?? '')];
    const run = this.#runs.get(key);
    if (!run) {
      const begun: Run = {
        first: call,
        last: time,
        calls: 1,
        quickGaps: 0,
        middle: [0, Infinity],
        inherited: Number(inherited),
      };
      const dropped = remember(this.#runs, key, begun);
      if (dropped) this.#close(dropped);
      return;
    }
    const gap = Math.abs(time - run.last) || 0;
    if (gap < QUICK_MS) {
      run.quickGaps++;
      run.middle[0] = Math.max(run.middle[0], gap);
    } else run.middle[1] = Math.min(run.middle[1], gap);
    run.last = time;
    run.calls++;
    run.inherited += Number(inherited);
  }

  #close({ first, calls, quickGaps, middle, inherited }: Run): void {
    if (calls < 2 || inherited > 1) return;
    const lead = quickGaps * 2 - (calls - 1);
    if (lead > 0 || (lead === 0 && (middle[0] + middle[1]) / 2 < QUICK_MS)) {
      this.#report({ kind: 'repeatedCalls', at: first.at, text: `${first.quote()} (${calls} times)` });
    }
  }
}
