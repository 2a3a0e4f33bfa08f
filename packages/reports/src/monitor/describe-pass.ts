import type { Tally } from '@touchstone/judge';
import type { SpendTotals, StoreReader } from '@touchstone/ledger';
import type { PassSummary, Spend } from '@touchstone/views';

const GATES: Record<Exclude<keyof Tally, 'records'>, string> = {
  unknownSession: 'Named no session of the packet',
  quoteNotFound: 'Quote not in the log',
  quoteTooShort: 'Quote too short',
  alreadyRead: 'Judged before',
  lookback: 'No earlier expectation',
  refuted: 'Refuted on review',
  repeated: 'Repeated a finding',
};

export function describeSpend({ calls, inputTokens, outputTokens, costUsd, unpricedCalls }: SpendTotals): Spend {
  const cost = unpricedCalls > 0 && costUsd === 0 ? null : costUsd;
  return { calls, input_tokens: inputTokens, output_tokens: outputTokens, cost_usd: cost };
}

/** The running pass, or else the latest that made a call. */
export async function describePass({ spending }: StoreReader, leaseIsHeld: boolean): Promise<PassSummary | null> {
  const run = await spending.lastRun({ evenIdle: leaseIsHeld });
  if (!run) return null;
  const { trigger, model, batches, findings, tally } = run;
  const running = leaseIsHeld && run.endedAt === null;
  return {
    running,
    // A pass that was killed never records its end.
    outcome: run.outcome ?? (running ? null : 'interrupted'),
    ...{ trigger, model, started_at: run.startedAt, ended_at: run.endedAt, batches, findings },
    spend: describeSpend(await spending.totals({ runId: run.id })),
    budget_usd: run.budgetUsd,
    records: tally.records ?? 0,
    drops: Object.entries(GATES).map(([gate, label]) => ({ gate, label, count: tally[gate as keyof Tally] ?? 0 })),
  };
}
