import type { Finding, Refuted, Tally } from '@touchstone/judge';
import type { Run, SpendTotals } from '@touchstone/ledger';
import type { Model } from '@touchstone/models';

export type PassEvent =
  | { readonly type: 'call-end' }
  /** `tokens` counts packet tokens that are finished with, of the `totalTokens` that were planned. */
  | {
      readonly type: 'batch-end';
      readonly batches: number;
      readonly findings: number;
      readonly tokens: number;
      readonly totalTokens: number;
    }
  /** With `final`, it is also among the result's `warnings`. */
  | { readonly type: 'warning'; readonly message: string; readonly final?: boolean };

export interface PassOptions {
  readonly model: Model;
  readonly trigger: 'manual' | 'hook';
  readonly concurrency: number;
  readonly lookback: boolean;
  readonly budgetUsd?: number;
  /** How long a silent pass keeps the lease. */
  readonly leaseSeconds: number;
  /** Ends the pass cleanly. */
  readonly signal?: AbortSignal;
  /** Further work under the pass's lease and budget, once its findings are stored. It is skipped if the backend failed. */
  readonly finish?: (run: Run, result: Pick<PassResult, 'findings' | 'batches'>) => Promise<void>;
  readonly onEvent?: (event: PassEvent) => void;
}

/** Why a pass ended before its work did. */
export interface Stop {
  readonly cause: 'budget' | 'interrupted' | 'failure';
  readonly message: string;
}

export interface SetAside {
  readonly session: string;
  readonly reason: string;
}

/** A record that the review dropped. */
export interface RefutedRecord extends Refuted {
  /** The id of an unmarked finding, from an earlier reading, that it describes. That finding is still stored. */
  readonly stored?: string;
}

export interface PassResult {
  readonly stop?: Stop;
  /** Sessions that were judged to their end. */
  readonly sessions: number;
  readonly batches: number;
  /** Findings that the store did not have. */
  readonly findings: readonly Finding[];
  /** Findings that a second reading replaced. */
  readonly replaced: number;
  readonly refuted: readonly RefutedRecord[];
  readonly tally: Tally;
  readonly setAside: readonly SetAside[];
  /** Logs that could not be read. */
  readonly unreadable: number;
  /** Sessions that lost records, if most of the pass's were dropped for wrong ids or quotes. They are failed work. */
  readonly doubted?: readonly string[];
  /** Sentences on what the pass left in doubt, each with the command that reads those sessions again. */
  readonly warnings?: readonly string[];
  readonly spend: SpendTotals;
}
