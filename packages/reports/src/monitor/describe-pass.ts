import type { Tally } from '@touchstone/judge';
import { type SpendTotals, type StoreReader, startOfToday } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import type { PassSummary, Spend } from '@touchstone/views';

const GATES: Record<Exclude<keyof Tally, 'records' | 'notLookedAt'>, string> = {
  unknownSession: 'Named no session of the packet',
  quoteNotFound: 'Quote not in the log',
  quoteTooShort: 'Quote too short',
  alreadyRead: 'Judged before',
  lookback: 'No earlier expectation',
  refuted: 'Refuted on review',
  repeated: 'Repeated a finding',
};

function describeSpend({ calls, inputTokens, outputTokens, costUsd, unpricedCalls }: SpendTotals): Spend {
  const cost = unpricedCalls > 0 && costUsd === 0 ? null : costUsd;
  return { calls, input_tokens: inputTokens, output_tokens: outputTokens, cost_usd: cost };
}

/** The latest pass that had logs to judge, which may be running, and today's spend. A call that is under way has cost nothing yet. */
export async function describePass(
  { spending }: StoreReader,
  leaseIsHeld: boolean,
  redactor: Redactor,
): Promise<{ pass: PassSummary | null; today: Spend }> {
  // The lease may be held by work that is no pass, such as `ask`.
  const newest = leaseIsHeld ? await spending.lastRun({ evenIdle: true }) : undefined;
  const runningId = newest?.endedAt === null ? newest.id : undefined;
  const run = await spending.lastRun();
  const today = describeSpend(await spending.totals({ since: startOfToday(), runningId }));
  if (!run) return { pass: null, today };
  const running = run.id === runningId;
  const { trigger, model, batches, findings, tally, progress: { sessions, fraction, endsAt, reason } = {} } = run;
  const settled = await spending.totals({ runId: run.id, runningId });
  const { calls } = await spending.totals({ runId: run.id });
  const pass = {
    running,
    // A pass that was killed never records its end.
    outcome: run.outcome ?? (running ? null : 'interrupted'),
    reason: reason && redactor.redact(reason),
    ...{ trigger, model, started_at: run.startedAt, ended_at: run.endedAt, batches, findings },
    ...{ sessions, fraction, ends_at: running ? endsAt : undefined },
    spend: { ...describeSpend(settled), calls },
    calls_under_way: calls - settled.calls,
    budget_usd: run.budgetUsd,
    records: tally.records ?? 0,
    drops: Object.entries(GATES).map(([gate, label]) => ({ gate, label, count: tally[gate as keyof Tally] ?? 0 })),
  };
  return { pass, today };
}
