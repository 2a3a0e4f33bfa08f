import type { MaskCounts, Redactor } from '@touchstone/redact';
import type { SessionEvent } from '@touchstone/transcripts';
import type { Block } from '../blocks/block.js';
import type { CallNote } from '../blocks/evidence.js';
import type { Source } from '../packets/source.js';

/** A call whose result is still to come. */
export interface OpenCall extends CallNote {
  readonly id: string;
  readonly number: number;
  /** For a command: a hash of it, and the command in brief, in case it fails. */
  readonly command?: { readonly hash: string; readonly block: Block };
}

/** A command that failed and has not passed since. */
interface OpenFailure {
  readonly hash: string;
  readonly blocks: readonly Block[];
}

/** What one window hands to the next. It is bounded, and survives JSON, so a later pass can go on from it. */
export interface Progress {
  readonly position: number;
  readonly turn: number;
  readonly turnKey: string;
  readonly side?: 'person' | 'agent';
  readonly calls: number;
  readonly openCalls: readonly OpenCall[];
  readonly failures: readonly OpenFailure[];
  /** The last things that happened, since a window may open with the person's reaction to them. */
  readonly recent: readonly Block[];
  /** What it would take to show every source so far. */
  readonly promptTokens: number;
  readonly instructionTokens: number;
  /** A note that holds for the whole session. Every window shows it, in the room for instructions. */
  readonly standing?: Block;
  /** Set while a prompt is being read in parts. */
  readonly part?: { readonly key: string; readonly length: number; readonly start: number };
}

export const NO_PROGRESS: Progress = {
  position: 0,
  turn: 0,
  turnKey: '',
  calls: 0,
  openCalls: [],
  failures: [],
  recent: [],
  promptTokens: 0,
  instructionTokens: 0,
};

/** Redacts the text that stored progress carries, since the rules may have grown. */
export function redactProgress(progress: Progress, redactor: Redactor): Progress {
  const clean = (block: Block): Block => {
    const { tool } = block.attributes;
    return {
      ...block,
      attributes: typeof tool === 'string' ? { ...block.attributes, tool: redactor.redact(tool) } : block.attributes,
      segments: block.segments.map((segment) => (typeof segment === 'string' ? redactor.redact(segment) : segment)),
    };
  };
  return {
    ...progress,
    openCalls: progress.openCalls.map((call) =>
      call.command ? { ...call, command: { ...call.command, block: clean(call.command.block) } } : call,
    ),
    failures: progress.failures.map((failure) => ({ ...failure, blocks: failure.blocks.map(clean) })),
    recent: progress.recent.map(clean),
  };
}

export interface Entry<Cursor> {
  readonly event: SessionEvent;
  /** Whatever the caller needs to start reading again at this event. */
  readonly cursor: Cursor;
  /** Judged already, in this session or the one it was forked from. It is context, and is not judged again. */
  readonly inherited?: boolean;
  readonly masks?: MaskCounts;
}

/** A stretch of one session that fits a packet. Most sessions are a single window. */
export interface Window<Cursor = unknown> {
  readonly blocks: readonly Block[];
  /** If asked for: less shortened renderings of its events and of the last ones before it, by position. */
  readonly fuller?: ReadonlyMap<number, Block>;
  /** False when there is only bookkeeping here, such as a slash command, and no call is needed. */
  readonly worthJudging: boolean;
  /** The state just before the first block. */
  readonly before: Progress;
  readonly after: Progress;
  /** The sources that this window added, inherited ones included. */
  readonly sources: readonly Source[];
  /** The keys of the events that are judged once this window is. */
  readonly keys: readonly string[];
  readonly masks: MaskCounts;
  /** The most that the window takes in a packet, context included. */
  readonly tokens: number;
  /** The budget that it was cut for. */
  readonly batchTokens: number;
  /** Where the next window starts. Absent when the entries ran out. */
  readonly next?: { readonly cursor: Cursor };
}
