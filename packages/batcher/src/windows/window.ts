import type { MaskCounts } from '@touchstone/redact';
import type { SessionEvent } from '@touchstone/transcripts';
import type { Block } from '../blocks/block.js';
import type { Source } from '../packets/source.js';
import type { Progress } from './progress.js';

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
