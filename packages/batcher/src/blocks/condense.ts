import type { Redacted, Redactor } from '@touchstone/redact';
import type { CallEvent, MessageEvent, NoticeEvent, PlanEvent, ResultEvent } from '@touchstone/transcripts';
import { blockTokens } from '../packets/budget.js';
import type { Block, Place, Segment } from './block.js';
import {
  type CallNote,
  CLOSING_MESSAGE,
  type Keep,
  keepOfDetail,
  keepOfResult,
  keepOfSubject,
  NARRATION,
  type Outlook,
  PLAN,
} from './evidence.js';

/** An event that may be shortened. A person's words never are. */
export type Condensable = MessageEvent | PlanEvent | CallEvent | ResultEvent | NoticeEvent;

interface CondenseOptions {
  readonly place: Place;
  readonly outlook: Outlook;
  /** The call that this event is, or answers. */
  readonly call?: CallNote & { readonly number: number };
  readonly redactor: Redactor;
}

/** A cut that saves less than this is not worth its marker. */
export const SMALLEST_CUT = 40;

const NOTES: Record<NoticeEvent['what'], string> = {
  compaction: "the agent's context was compacted",
  rewind: 'the person went back and replaced an earlier prompt',
  subagent: "a subagent's steps are omitted",
  harness: 'a message from a hook or background task is omitted',
  'api-error': 'the model service failed',
  excluded: 'steps in another project are omitted',
  'no-results': 'this log records no tool results, so a call without one still ran, and how it ended is unknown',
};

/** Keeps the ends of a text, with the count of what lay between them. */
export function shorten(text: Redacted, keep: Keep, redactor: Redactor): Segment[] {
  const kept = keep.head + keep.tail;
  if (text.length === 0) return [];
  if (kept === 0) return [text.length];
  if (text.length <= kept + SMALLEST_CUT) return [text];
  const { head, omitted, tail } = redactor.cut(text, keep);
  return [head, omitted, tail].filter((segment) => segment !== '' && segment !== 0);
}

function toBlock(event: Condensable, { place, outlook, call, redactor }: CondenseOptions, scale: number): Block {
  const cut = (text: Redacted, { head, tail }: Keep): Segment[] =>
    shorten(text, { head: Math.floor(head * scale), tail: Math.floor(tail * scale) }, redactor);
  const { turn } = place;
  switch (event.kind) {
    case 'message': {
      const segments = cut(event.text, outlook.closing ? CLOSING_MESSAGE : NARRATION);
      return { ...place, tag: 'agent', attributes: { turn }, segments };
    }
    case 'plan':
      return { ...place, tag: 'plan', attributes: { turn, approved: 'yes' }, segments: cut(event.text, PLAN) };
    case 'call': {
      const [subject, detail] = [cut(event.subject, keepOfSubject(event)), cut(event.detail, keepOfDetail(event))];
      const attributes = { n: call?.number, tool: redactor.cut(event.tool, { head: 60, tail: 0 }).head };
      return { ...place, tag: 'call', attributes, segments: joinLines(subject, detail, redactor) };
    }
    case 'result': {
      const attributes = { n: call?.number, failed: event.failed ? 'yes' : undefined };
      return { ...place, tag: 'result', attributes, segments: cut(event.text, keepOfResult(event, call)) };
    }
    case 'notice':
      return { ...place, tag: 'note', attributes: { says: NOTES[event.what] }, segments: [] };
  }
}

function joinLines(first: Segment[], second: Segment[], redactor: Redactor): Segment[] {
  const [end, start] = [first.at(-1), second[0]];
  if (typeof end !== 'string' || typeof start !== 'string') return [...first, ...second];
  return [...first.slice(0, -1), redactor.redact(`${end}\n${start}`), ...second.slice(1)];
}

/** Shortens an event to what is evidence, and further if it would not fit `maxTokens`. */
export function condense(event: Condensable, options: CondenseOptions, maxTokens: number): Block {
  let scale = options.outlook.weight;
  for (;;) {
    const block = toBlock(event, options, scale);
    if (scale < 0.0001 || blockTokens(block) <= maxTokens) return block;
    scale *= 0.7;
  }
}
