import { now } from '@touchstone/host';
import type { PlannedCall, Spend } from '@touchstone/models';
import type { Database } from '../store/schema.js';
import { spendTotals, startOfToday } from './spending.js';

export interface Budget {
  readonly dailyTokens: number;
  /** For one run. */
  readonly usd?: number;
}

/** A call was not sent, because the most that it could cost does not fit what is left. */
export class BudgetError extends Error {
  override readonly name = 'BudgetError';
  readonly fault = 'run';
  readonly budget: 'daily' | 'run';

  constructor(budget: 'daily' | 'run', message: string) {
    super(message);
    this.budget = budget;
  }
}

const tokens = (count: number): string => Math.max(0, count).toLocaleString('en-US');
const dollars = (amount: number): string => `$${Number(Math.max(0, amount).toPrecision(2))}`;

/** Books a call at its ceiling. `headroom` must also fit, and is not booked. Run it inside a write transaction. */
export async function reserve(
  db: Database,
  runId: number,
  call: PlannedCall,
  budget: Budget,
  headroom?: Spend,
): Promise<number> {
  const { ceiling, ...sent } = call;
  const today = await spendTotals(db, { since: startOfToday() });
  const tokensLeft = budget.dailyTokens - today.inputTokens - today.outputTokens;
  const tokensNeeded =
    ceiling.inputTokens + ceiling.outputTokens + (headroom ? headroom.inputTokens + headroom.outputTokens : 0);
  if (tokensNeeded > budget.dailyTokens) {
    throw new BudgetError(
      'daily',
      `The next call may need ${tokens(tokensNeeded)} tokens, and a whole day's budget is ${tokens(budget.dailyTokens)}: raise daily_tokens in config.yaml.`,
    );
  }
  if (tokensNeeded > tokensLeft) {
    throw new BudgetError(
      'daily',
      `The daily budget has ${tokens(tokensLeft)} of ${tokens(budget.dailyTokens)} tokens left, and the next batch may need ${tokens(tokensNeeded)}: go on tomorrow, or raise daily_tokens in config.yaml.`,
    );
  }
  if (budget.usd !== undefined) {
    const left = budget.usd - (await spendTotals(db, { runId })).costUsd;
    const needed = (ceiling.costUsd ?? Number.POSITIVE_INFINITY) + (headroom?.costUsd ?? 0);
    if (needed > left) {
      throw new BudgetError(
        'run',
        `The budget has ${dollars(left)} of $${budget.usd} left, and the next batch may cost ${dollars(needed)}: run the command again to go on, with a higher --budget if nothing was sent.`,
      );
    }
  }
  const { id } = await db
    .insertInto('calls')
    .values({
      ...sent,
      run_id: runId,
      at: now(),
      state: 'reserved',
      input_tokens: ceiling.inputTokens,
      output_tokens: ceiling.outputTokens,
      cost_usd: ceiling.costUsd,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}
