import type { Spend } from '@touchstone/models';

export type TotalSpend = Spend & { readonly calls: number };

export const NO_SPEND: TotalSpend = { calls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

/** Adds one call. The cost is unknown once any call's is. */
export function addSpend(total: TotalSpend, spend: Spend): TotalSpend {
  return {
    calls: total.calls + 1,
    inputTokens: total.inputTokens + spend.inputTokens,
    outputTokens: total.outputTokens + spend.outputTokens,
    costUsd: total.costUsd === null || spend.costUsd === null ? null : total.costUsd + spend.costUsd,
  };
}
