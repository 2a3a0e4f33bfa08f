import type { Dimension } from '@touchstone/judge';
import type { StoredFinding, StoredProject } from '@touchstone/ledger';

/** Findings that have one cause. */
export interface Problem<Finding = StoredFinding> {
  readonly id: string;
  readonly title: string;
  readonly dimension: Dimension;
  /** Newest first. None is dismissed. */
  readonly findings: readonly Finding[];
  /** How many distinct sessions it occurred in. */
  readonly sessions: number;
  /** The project with the most sessions first. */
  readonly projects: readonly StoredProject[];
  readonly firstAt: string;
  readonly lastAt: string;
  /** Turns spent recovering, over all of its findings. */
  readonly recoveryTurns: number;
  /** What problems are ranked by. */
  readonly score: number;
}
