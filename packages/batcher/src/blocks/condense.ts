import type { Redacted, Redactor } from '@touchstone/redact';
import type { CallEvent, MessageEvent, NoticeEvent, PlanEvent, ResultEvent } from '@touchstone/transcripts';
import { blockTokens } from '../packets/budget.js';
import type { Block, Place, Segment } from './block.js';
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
  NOTICE,
  PLAN,
} from './evidence.js';
import { excerpt, shorten, termsOf } from './excerpt.js';
import type { Outlook } from './outlook.js';

/** An event that may be shortened. A person's words never are. */
export type Condensable = MessageEvent | PlanEvent | CallEvent | ResultEvent | NoticeEvent;

export interface CondenseOptions {
  readonly place: Place;
  readonly outlook: Outlook;
  /** The call that this event is, or answers. */
  readonly call?: CallNote & { readonly number: number };
  readonly redactor: Redactor;
  readonly fileContents?: boolean;
  /** Keeps this many characters of each text, whatever kind it is. */
  readonly atLeast?: number;
}

const NOTES: Record<NoticeEvent['what'], string> = {
  compaction: "the agent's context was compacted",
  rewind: 'the person went back and replaced an earlier prompt',
  subagent: "a subagent's steps are omitted",
  harness: 'a hook, task or other agent spoke to the agent',
  diagnostics: 'the editor showed the agent diagnostics',
  'plan-mode': 'plan mode is on: the agent may only read and plan',
  'plan-mode-off': 'plan mode is off',
  damaged: 'a damaged line of the log is omitted',
  'api-error': 'the model service failed',
  excluded: 'steps in another project are omitted',
  'no-results': 'this log records no tool results, so a call without one still ran, and how it ended is unknown',
};

/** An edit to a file that the person goes on to name may be what they object to. */
function isNamed({ action, subject }: CallEvent, { person }: Outlook): boolean {
  const [name] = action === 'edit' ? termsOf(subject.replace(/^.*[\\/]/, '')) : [];
  return name !== undefined && person?.has(name) === true;
}

function toBlock(event: Condensable, options: CondenseOptions, scale: number): Block {
  const { place, outlook, call, redactor, fileContents, atLeast = 0 } = options;
  const answer = outlook.person ? [outlook.person] : [];
  const scaled = (keep: Keep, weight: number, least = 0): Keep => {
    const times = (characters = 0): number => Math.floor(characters * scale);
    return {
      head: times(Math.max(keep.head * weight, least * 0.7)),
      tail: times(Math.max(keep.tail * weight, least * 0.3)),
      failures: times(keep.failures),
      spoken: times(keep.spoken),
      whole: times(keep.whole),
    };
  };
  const cut = (text: Redacted, keep: Keep, said = answer, weight = outlook.weight): Segment[] =>
    // Whole lines are too coarse for an event that has to be squeezed.
    scale < 0.2
      ? shorten(text, scaled(keep, weight, atLeast), redactor)
      : excerpt(text, scaled(keep, weight, atLeast), said, redactor);
  const ofResult = (result: ResultEvent): Keep => {
    const keep = keepOfResult(result, call);
    return outlook.last && result.text.length <= (keep.whole ?? 0) ? { head: result.text.length, tail: 0 } : keep;
  };
  const { turn } = place;
  switch (event.kind) {
    case 'message':
      return {
        ...place,
        tag: 'agent',
        attributes: { turn },
        segments: cut(event.text, outlook.closing ? CLOSING_MESSAGE : NARRATION),
      };
    case 'plan':
      return { ...place, tag: 'plan', attributes: { turn, approved: 'yes' }, segments: cut(event.text, PLAN) };
    case 'call': {
      const subject = cut(event.subject, keepOfSubject(event));
      const detail = cut(event.detail, keepOfDetail(event), answer, isNamed(event, outlook) ? 4 : outlook.weight);
      const tool = redactor.cut(event.tool, { head: 60, tail: 0 }).head;
      const attributes = { n: call?.number, tool, by: event.bySubagent ? 'subagent' : undefined };
      return { ...place, tag: 'call', attributes, segments: joinLines(subject, detail, redactor) };
    }
    case 'result': {
      const attributes = { n: call?.number, failed: event.failed ? 'yes' : undefined };
      const block = { ...place, tag: 'result', attributes } as const;
      if (fileContents || !holdsPassages(event, call))
        return { ...block, segments: cut(event.text, ofResult(event), [...answer, ...(outlook.agent ?? [])]) };
      const segments = shorten(event.text, scaled(keepWithoutConsent(event, call), outlook.weight), redactor);
      const isCut = call?.action !== 'edit' && segments.some((segment) => typeof segment === 'number');
      return { ...block, segments, ...(isCut && { withheld: true }) };
    }
    case 'notice': {
      // What is said before the first turn explains no change of course.
      const segments = event.said && turn > 0 ? cut(event.said, NOTICE, [], 1) : [];
      return { ...place, tag: 'note', attributes: { says: NOTES[event.what] }, segments };
    }
  }
}

function joinLines(first: Segment[], second: Segment[], redactor: Redactor): Segment[] {
  const [end, start] = [first.at(-1), second[0]];
  if (typeof end !== 'string' || typeof start !== 'string') return [...first, ...second];
  return [...first.slice(0, -1), redactor.redact(`${end}\n${start}`), ...second.slice(1)];
}

/** Shortens an event to what is evidence, and further if it would not fit `maxTokens`. */
export function condense(event: Condensable, options: CondenseOptions, maxTokens: number): Block {
  let scale = 1;
  for (;;) {
    const block = toBlock(event, options, scale);
    if (scale < 0.0001 || blockTokens(block) <= maxTokens) return block;
    scale *= 0.7;
  }
}
