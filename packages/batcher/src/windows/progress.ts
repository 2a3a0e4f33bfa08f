import type { Redactor } from '@touchstone/redact';
import type { Block } from '../blocks/block.js';
import type { CallNote } from '../blocks/evidence.js';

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
