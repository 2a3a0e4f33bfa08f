import type { MaskCounts } from '@touchstone/redact';

/** Something in the input queue. Only a prompt has `words`. */
export interface QueueEntry {
  /** A hash of the content as it was queued. */
  readonly id: string;
  readonly words?: QueuedWords;
}

export interface QueuedWords {
  /** A hash of the raw words, to know them again in another line. */
  readonly hash: string;
  /** Redacted. Absent when there is nothing left to emit. */
  readonly text?: string;
  readonly masks?: MaskCounts;
  readonly images: number;
  readonly counted: boolean;
}

/** Words that have left the queue, with the key and time of their leaving. */
export interface HeldWords extends QueuedWords {
  readonly key: string;
  readonly at?: string;
}

/** A call whose result may hold more than tool output. */
export interface OpenCall {
  readonly id: string;
  readonly awaits: 'answer' | 'approval' | 'skill';
  /** The plan or the skill's name, redacted. */
  readonly text?: string;
}

/** What the reader remembers between lines. It is stored, so every list is bounded and all text is redacted. */
export interface State {
  readonly queue?: readonly QueueEntry[];
  /** Whether this version follows queued words with an attachment that names their sender. Absent until a line says. */
  readonly namesSenders?: boolean;
  /** Words that wait for that attachment. */
  readonly held?: readonly HeldWords[];
  /** Hashes of words from another sender, which the queue may yet repeat. */
  readonly disowned?: readonly string[];
  /** Hashes of words that have left the queue, which an attachment may yet repeat. */
  readonly removed?: readonly string[];
  readonly calls?: readonly OpenCall[];
  /** Recent prompts: a hash of the parent's uuid, and the prompt's key. */
  readonly prompts?: readonly (readonly [parent: string, key: string])[];
  /** A command or skill whose body may come next. Its name is redacted. */
  readonly command?: { readonly name: string; readonly byAgent: boolean };
  /** The person has stopped the agent, which has done nothing since. */
  readonly stopped?: true;
  /** A compaction has been noticed and its summary may follow. */
  readonly compacting?: true;
  readonly inSidechain?: true;
  /** The working directory is in a project that is left out. Some lines name none. */
  readonly away?: true;
  /** The last line was left out, and a notice has said so. */
  readonly omitting?: true;
  /** Hashes of the ids of calls that were left out, whose results must be too. */
  readonly omittedCalls?: readonly string[];
  /** A running hash of the lines that have neither uuid nor time, which tells equal ones apart. */
  readonly anonymous?: string;
}
