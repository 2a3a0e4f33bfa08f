import { branchAfter, type Place, READERS, SEARCHERS, type ToolCall } from '@touchstone/checks';
import { readShell, shellOf } from '@touchstone/shell';
import type { CallEvent, SessionEvent, Where } from '@touchstone/transcripts';
import { type PastSession, toolCallOf } from './turns.js';

/** A logged event as a hook would have met it. A `stop` has the key of the message that ended the turn. */
export type Step = { readonly key: string; readonly at?: string; readonly bySubagent?: boolean } & (
  | { readonly kind: 'person'; readonly text: string; readonly opensTurn: boolean }
  | { readonly kind: 'message' | 'stop'; readonly text: string; readonly place: Place }
  | { readonly kind: 'call'; readonly call: ToolCall; readonly place: Place }
  | {
      readonly kind: 'result';
      readonly call: ToolCall;
      readonly callKey: string;
      readonly place: Place;
      readonly failed: boolean;
      /** A hook or a rule of permission turned the call down, so it did nothing. */
      readonly refused?: boolean;
      readonly output: string;
      /** The log records no results. The call is taken to have run, and to have neither failed nor succeeded. */
      readonly unknown?: boolean;
    }
  /** Anything else. `said` is what a hook told the agent. */
  | { readonly kind: 'other'; readonly said?: string }
);

/** A tool that is not known for its command may have that among its other arguments. */
const COMMAND = /^command: (.*?)(?=\n(?:description|timeout\w*|persistent): |$(?!\n))/ms;

function callOf(event: CallEvent, { root }: Place): ToolCall | undefined {
  const { action, tool, subject, detail } = event;
  const shell = shellOf(tool, { windows: /^[a-z]:/i.test(root) });
  if (shell) {
    const command = (action !== 'command' && COMMAND.exec(detail)?.[1]) || subject;
    return { action: 'command', command, ...(shell === 'powershell' && { shell }) };
  }
  if (action === 'command' && tool === 'powershell') return { action, command: subject, shell: 'powershell' };
  const read = READERS.includes(tool)
    ? subject
    : SEARCHERS.includes(tool) && /^(?:dir_)?paths?: (.+)/m.exec(detail)?.[1];
  if (read) return { action: 'read', paths: [read] };
  const call = toolCallOf(event);
  return call?.action === 'edit' && /^\((?:deleted\)|moved to )/.test(detail) ? { ...call, deleted: [subject] } : call;
}

/** The branch after a command. Git's own word comes first, since `git checkout NAME` may restore a file. */
function branchAfterRun(command: string, failed: boolean, output: string, branch?: string): string | undefined {
  if (!/checkout|switch/.test(command)) return branch;
  const told = [...output.matchAll(/^(?:Switched to(?: a new| and reset)? branch|Already on) '(.+)'/gm)].at(-1)?.[1];
  if (told || failed || /^Updated \d+ paths? from/m.test(output)) return told ?? branch;
  return readShell(command).commands.reduce<string | undefined>((so, one) => branchAfter(one, so), branch);
}

/** Follows the folder, and the branch of each checkout, where a log does not repeat them. */
class Places {
  readonly #start: Place;
  readonly #branches = new Map<string, string | undefined>();

  constructor(start: Place) {
    this.#start = start;
    this.#branches.set(start.root, start.branch);
  }

  at({ cwd, top, branch }: Where = {}): Place {
    const root = top ?? this.#start.root;
    if (branch !== undefined) this.#branches.set(root, branch || undefined);
    return { ...this.#start, root, cwd: cwd ?? this.#start.cwd, branch: this.#branches.get(root) };
  }

  ran(command: string, { root, cwd }: Place, failed: boolean, output: string): void {
    if (!`${cwd}/`.replaceAll('\\', '/').startsWith(`${root.replaceAll('\\', '/')}/`)) return;
    this.#branches.set(root, branchAfterRun(command, failed, output, this.#branches.get(root)));
  }
}

/** Whether an event shows that the message before it ended a turn. Undefined if it does not tell. */
function endsTurn(event: SessionEvent): boolean | undefined {
  if (event.kind === 'person') return ['prompt', 'command', 'shell', 'answer'].includes(event.channel);
  if (event.kind === 'notice')
    return ['compaction', 'rewind', 'subagent', 'no-results'].includes(event.what)
      ? undefined
      : event.what === 'harness';
  return event.kind === 'instruction' ? undefined : event.kind === 'plan';
}

/** Streams a session as steps. A turn that the person broke off has no `stop`, and a call that they refused no `result`. */
export async function* stepsOf(session: PastSession): AsyncIterable<Step> {
  const places = new Places(session.place);
  const open = new Map<string, { call: ToolCall; callKey: string; place: Place }>();
  const stepOf = (event: SessionEvent): Step => {
    const { key, at, bySubagent } = event;
    const base = { key, at, ...(bySubagent && { bySubagent }) };
    if (event.kind === 'person')
      return { ...base, kind: 'person', text: event.text, opensTurn: ['prompt', 'command'].includes(event.channel) };
    if (event.kind === 'message') return { ...base, kind: 'message', text: event.text, place: places.at(event.where) };
    if (event.kind === 'call') {
      const place = places.at(event.where);
      const call = callOf(event, place);
      if (call) open.set(event.callId, { call, callKey: key, place });
      if (call) return { ...base, kind: 'call', call, place };
    }
    const made = event.kind === 'result' && open.get(event.callId);
    if (!made) return { ...base, kind: 'other', ...(event.kind === 'notice' && event.said && { said: event.said }) };
    const { callId, failed, refused, text: output } = event;
    open.delete(callId);
    if (made.call.action === 'command' && !refused) places.ran(made.call.command, made.place, failed, output);
    return { ...base, kind: 'result', ...made, failed, output, ...(refused && { refused }) };
  };

  let hasResults = true;
  function* stepsFor(event: SessionEvent): Generator<Step> {
    const step = stepOf(event);
    yield step;
    if (event.kind === 'notice' && event.what === 'no-results') hasResults = false;
    if (hasResults || step.kind !== 'call') return;
    if (step.call.action === 'command') places.ran(step.call.command, step.place, false, '');
    yield { ...step, kind: 'result', callKey: step.key, failed: false, output: '', unknown: true };
  }

  let last: (Step & { kind: 'message' | 'stop' }) | undefined;
  // What subagents do after a message waits until it is known whether that ended the turn.
  const held: Step[] = [];
  for await (const event of session.asHooks ?? session.events) {
    const steps = [...stepsFor(event)];
    const ended = event.bySubagent ? undefined : endsTurn(event);
    if (last && ended === undefined) {
      held.push(...steps);
      continue;
    }
    if (last && ended) yield { ...last, kind: 'stop' };
    yield* held.splice(0);
    yield* steps;
    last = steps[0]?.kind === 'message' ? steps[0] : undefined;
  }
  if (last) yield { ...last, kind: 'stop' };
  yield* held;
}

const flat = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The two ends of a text that is too long, on one line. It is a copy, so it does not keep the whole text in memory. */
export function ends(text: string, head: number, tail = 0): string {
  const cut =
    text.length <= head + tail ? flat(text) : `${flat(text.slice(0, head))} … ${flat(text.slice(text.length - tail))}`;
  return Buffer.from(cut.trim()).toString();
}

/** A step in one line, for a person or a model to read. What the agent read is never shown. */
export function stepLine(step: Step): string | undefined {
  if (step.kind === 'person') return step.text ? `person: ${ends(step.text, 400)}` : undefined;
  if (step.kind === 'message') return `agent: ${ends(step.text, 200, 100)}`;
  if (step.kind === 'result') {
    if (step.unknown) return step.call.action === 'command' ? '  (the log does not say how it ended)' : undefined;
    if (step.refused) return `  refused: ${ends(step.output, 200)}`;
    if (step.call.action !== 'command') return step.failed ? '  failed' : undefined;
    return `  ${step.failed ? 'failed' : 'ok'}: ${ends(step.output, 60, 140)}`;
  }
  if (step.kind !== 'call') return undefined;
  const { call, place } = step;
  const who = step.bySubagent ? 'subagent ' : '';
  if (call.action === 'command') return `${who}run: ${ends(call.command, 240)}`;
  return `${who}${call.action === 'edit' && call.deleted?.length ? 'delete' : call.action}: ${call.paths.map((path) => path.replace(`${place.root}/`, '')).join(', ')}`;
}
