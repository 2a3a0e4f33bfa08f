import type { Place, ToolCall } from '@touchstone/checks';
import { type PastSession, toolCallOf } from './turns.js';

/** A logged event as a hook would have met it. A `stop` has the key of the message that ended the turn. */
export type Step = { readonly key: string; readonly at?: string } & (
  | { readonly kind: 'person'; readonly text: string; readonly opensTurn: boolean }
  | { readonly kind: 'message' | 'stop'; readonly text: string; readonly place: Place }
  | { readonly kind: 'call'; readonly call: ToolCall; readonly place: Place }
  | {
      readonly kind: 'result';
      readonly call: ToolCall;
      readonly callKey: string;
      readonly place: Place;
      readonly failed: boolean;
      readonly output: string;
    }
  /** Anything else, which only a finding's key can be about. */
  | { readonly kind: 'other' }
);

/** Streams a session as steps. A turn that the person broke off has no `stop`. */
export async function* stepsOf({ events, place }: PastSession): AsyncIterable<Step> {
  const open = new Map<string, { call: ToolCall; callKey: string }>();
  let last: (Step & { kind: 'message' | 'stop' }) | undefined;
  for await (const event of events) {
    const { key, at } = event;
    const opensTurn = event.kind === 'person' && ['prompt', 'command'].includes(event.channel);
    if (last && (opensTurn || (event.kind === 'notice' && event.what === 'harness'))) {
      yield { ...last, kind: 'stop' };
      last = undefined;
    }
    if (['person', 'call', 'result'].includes(event.kind)) last = undefined;
    const call = event.kind === 'call' && toolCallOf(event);
    const made = event.kind === 'result' && open.get(event.callId);
    if (event.kind === 'person') yield { kind: 'person', key, at, text: event.text, opensTurn };
    else if (event.kind === 'message') {
      last = { kind: 'message', key, at, text: event.text, place };
      yield last;
    } else if (call) {
      open.set(event.callId, { call, callKey: key });
      yield { kind: 'call', key, at, call, place };
    } else if (made) {
      open.delete(event.callId);
      yield { kind: 'result', key, at, ...made, place, failed: event.failed, output: event.text };
    } else yield { kind: 'other', key, at };
  }
  if (last) yield { ...last, kind: 'stop' };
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
    if (step.call.action !== 'command') return step.failed ? '  failed' : undefined;
    return `  ${step.failed ? 'failed' : 'ok'}: ${ends(step.output, 60, 140)}`;
  }
  if (step.kind !== 'call') return undefined;
  const { call, place } = step;
  if (call.action === 'command') return `run: ${ends(call.command, 240)}`;
  return `${call.action}: ${call.paths.map((path) => path.replace(`${place.root}/`, '')).join(', ')}`;
}
