import { type Entry, readWindows, type Source, sessionLabel } from '@touchstone/batcher';
import type { CallMeter, Model, Spend } from '@touchstone/models';
import type { Redactor } from '@touchstone/redact';
import type { InstructionEvent } from '@touchstone/transcripts';
import type { Finding } from '../findings/finding.js';
import { reconcile } from '../findings/reconcile.js';
import { addTally, emptyTally, type Tally } from '../findings/tally.js';
import { type Refuted, toRefuted } from '../review/review.js';
import { DEFAULT_BATCH_TOKENS, packetTokens } from '../stages/call-limits.js';
import { judgeBatch } from '../stages/judge-batch.js';
import { addSpend, NO_SPEND, type TotalSpend } from './spend.js';

export type JudgeProgress =
  | { readonly type: 'window-start'; readonly window: number; readonly last: boolean }
  | { readonly type: 'call-start'; readonly stage: string }
  | { readonly type: 'call-end'; readonly stage: string; readonly spend: Spend; readonly failed: boolean }
  | { readonly type: 'finding'; readonly finding: Finding }
  | { readonly type: 'window-end'; readonly window: number; readonly turnsRead: number };

export interface JudgeOptions {
  readonly model: Model;
  /** The default has the built-in rules. */
  readonly redactor?: Redactor;
  /** The most tokens in one packet. The default is 60,000. */
  readonly batchTokens?: number;
  /** Drop findings that cannot show where the expectation was set. The default is true. */
  readonly lookback?: boolean;
  /** Adds a call that tries to refute or correct each finding. The default is false. */
  readonly verify?: boolean;
  /** Also sends passages of files that the agent read. The default is false. */
  readonly fileContents?: boolean;
  /** Of titles, accounts and rules. The default is English. */
  readonly language?: string;
  /** Once it fires, no further call is made and the promise rejects with its reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (event: JudgeProgress) => void;
}

export interface JudgeResult {
  readonly findings: readonly Finding[];
  /** What the review dropped. */
  readonly refuted: readonly Refuted[];
  readonly tally: Tally;
  readonly spend: TotalSpend;
}

interface SessionInput {
  readonly id: string;
  readonly entries: AsyncIterable<Entry<undefined>> | Iterable<Entry<undefined>>;
  readonly instructions: readonly InstructionEvent[];
}

/** Judges one session from its start, window by window, keeping everything in memory. */
export async function judgeEvents(
  input: SessionInput,
  options: JudgeOptions & { redactor: Redactor },
): Promise<JudgeResult> {
  const { model, redactor, lookback, verify, fileContents, language, signal, onProgress } = options;
  const batchTokens = packetTokens(options.batchTokens ?? DEFAULT_BATCH_TOKENS, model.contextTokens);
  const session = sessionLabel(input.id, redactor);
  const findings: Finding[] = [];
  const refuted: Refuted[] = [];
  let sources: Source[] = [];
  let tally = emptyTally();
  let total = { ...NO_SPEND };

  const meter: CallMeter = {
    async begin({ stage }) {
      onProgress?.({ type: 'call-start', stage });
      return {
        async settle({ spend, failure }) {
          total = addSpend(total, spend);
          onProgress?.({ type: 'call-end', stage, spend, failed: failure !== undefined });
        },
      };
    },
  };

  const batchOptions = { model, redactor, lookback, verify, language, signal, meter };
  let count = 0;
  signal?.throwIfAborted();
  const { entries, instructions } = input;
  for await (const window of readWindows(entries, {
    batchTokens,
    redactor,
    instructions,
    fileContents,
    fuller: true,
  })) {
    if (window.worthJudging) {
      onProgress?.({ type: 'window-start', window: ++count, last: window.next === undefined });
      const reported = findings.map(({ title, turn }) => ({ title: redactor.redact(title), turn }));
      const result = await judgeBatch([{ session, window, sources, reported }], batchOptions).finally(() =>
        signal?.throwIfAborted(),
      );
      const known = findings.map((finding) => ({ finding, reread: false }));
      const { changes, repeated } = reconcile(result.candidates.flat(), known, window.blocks[0]?.position ?? 0);
      tally = addTally(tally, { ...result.tally, repeated });
      refuted.push(...result.refutations.flat().map(toRefuted));
      for (const { finding } of changes) {
        findings.push(finding);
        onProgress?.({ type: 'finding', finding });
      }
      onProgress?.({ type: 'window-end', window: count, turnsRead: window.after.turn });
    }
    sources = sources.concat(window.sources);
  }
  return { findings, refuted, tally, spend: total };
}
