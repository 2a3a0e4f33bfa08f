import type { Redacted } from '@touchstone/redact';

/** Whose words a piece of text is. A plan and a tool call are the agent's. */
export type Speaker = 'person' | 'agent' | 'tool' | 'instructions' | 'harness';

/** Where an event stands in its session. */
export interface Place {
  readonly key: string;
  /** Counts events from 1. Instructions that were read from disk stand at 0. */
  readonly position: number;
  /** Counts changes of speaker from 1: the person's words are one turn, and all that the agent then does the next. */
  readonly turn: number;
  /** The key of the turn's first event. */
  readonly turnKey: string;
  readonly at?: string;
}

/** Unbroken text of the log, or the number of characters that were left out. */
export type Segment = Redacted | number;

export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** An event as the judge will see it. */
export interface Block extends Place {
  readonly tag: 'person' | 'agent' | 'plan' | 'call' | 'result' | 'instructions' | 'note';
  readonly attributes: Attributes;
  readonly segments: readonly Segment[];
  /** It leaves out passages of files, for want of consent. */
  readonly withheld?: true;
}

const SPEAKERS: Record<Block['tag'], Speaker> = {
  person: 'person',
  agent: 'agent',
  plan: 'agent',
  call: 'agent',
  result: 'tool',
  instructions: 'instructions',
  note: 'harness',
};

export function speakerOf(block: Block): Speaker {
  return SPEAKERS[block.tag];
}

export function placeOf({ key, position, turn, turnKey, at }: Place): Place {
  return { key, position, turn, turnKey, at };
}
