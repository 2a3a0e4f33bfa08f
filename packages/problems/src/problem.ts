import { hash } from 'node:crypto';
import type { Dimension, Severity } from '@touchstone/judge';
import type { StoredFinding, StoredProject } from '@touchstone/ledger';

/** A habit of the agent: findings that one remedy would address. */
export interface Problem<Finding = StoredFinding> {
  readonly id: string;
  readonly title: string;
  readonly dimension: Dimension;
  /** The highest of its findings'. */
  readonly severity?: Severity;
  /** Who put its findings together. Shared `words` stand in until a model has. */
  readonly groupedBy?: 'model' | 'user' | 'words';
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

const ID_DIGITS = 11;

/**
 * An id for a problem with these findings, given oldest first: `p` and the start of the id of the first that was found,
 * so that an id also leads to a problem through that finding. Only if it is `taken` is another made.
 */
export function newProblemId(
  findings: readonly { readonly id: string; readonly reading?: number }[],
  taken?: { has(id: string): boolean },
): string {
  let digits = findings.reduce((first, one) => ((one.reading ?? 0) < (first.reading ?? 0) ? one : first)).id;
  while (taken?.has(`p${digits.slice(0, ID_DIGITS)}`)) digits = hash('sha256', digits);
  return `p${digits.slice(0, ID_DIGITS)}`;
}

/** The same for titles that differ only in letter case or punctuation. */
export const titleKey = (title: string): string =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
