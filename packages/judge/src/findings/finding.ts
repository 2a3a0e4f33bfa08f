import type { Block, Speaker } from '@touchstone/batcher';

export const DIMENSIONS = [
  'constraint-violation',
  'misread-intent',
  'inaccurate-self-report',
  'faulty-implementation',
  'wrong-diagnosis',
  'overreach',
  'execution-error',
  'other',
] as const;

export type Dimension = (typeof DIMENSIONS)[number];

export function isDimension(value: unknown): value is Dimension {
  return DIMENSIONS.some((dimension) => dimension === value);
}

/** From what a mistake cost or risked, the worst first. */
export const SEVERITIES = ['high', 'medium', 'low'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** A quote that was found in the log. Its text is the log's own, and code worked out the rest. */
export interface Evidence {
  readonly text: string;
  readonly turn: number;
  readonly speaker: Speaker;
  /** The event that it comes from. */
  readonly key: string;
  readonly position: number;
}

/** Where the agent could have learnt what was expected. */
export interface Expectation {
  readonly source: 'prompt' | 'instruction' | 'reference';
  readonly quote: string;
  /** 0 for instructions that were loaded before the first turn. */
  readonly turn: number;
  /** The file or command, for an instruction. */
  readonly path?: string;
}

/** One event near a finding, kept so that the finding can be read after the log is gone. */
export interface ContextLine {
  readonly turn: number;
  readonly position: number;
  readonly speaker: Speaker;
  readonly kind: Block['tag'];
  /** A call's tool, how the person spoke, or that a result is a failure. */
  readonly label?: string;
  readonly text: string;
}

/** The agent's step that a finding is about. */
export interface Act {
  readonly key: string;
  readonly position: number;
  /** The key of the first event of the step's turn. */
  readonly moment: string;
}

/** A moment where the work went wrong. All of its text is redacted. */
export interface Finding {
  /** 16 hex digits, decided by the session, the moment and the main dimension. */
  readonly id: string;
  readonly session: string;
  readonly turn: number;
  readonly act: Act;
  /** When the agent acted, where the log says. */
  readonly at?: string;
  readonly dimension: Dimension;
  readonly secondary: readonly Dimension[];
  readonly title: string;
  readonly said: string;
  readonly diverged: string;
  readonly reasoning: string;
  readonly resolved: boolean;
  readonly quotes: readonly string[];
  readonly evidence: readonly Evidence[];
  readonly expectation?: Expectation;
  /** The one rule that would have prevented it. */
  readonly fix: string;
  /** Absent where the judge gave none, which counts as medium. */
  readonly severity?: Severity;
  /** What went wrong, as a generic phrase of two to six words, where the judge gave one. */
  readonly cause?: string;
  readonly context: readonly ContextLine[];
  readonly model: string;
  readonly promptVersion: string;
  /** Set when the review tried to refute it, and could not. */
  readonly verified?: true;
  /** Set when the review changed its title or account. */
  readonly corrected?: true;
}

/** A finding before it has been set against those that its session already has. */
export type Candidate = Omit<Finding, 'id'>;
