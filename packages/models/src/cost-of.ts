import type { Price, Usage } from './model.js';

/** Dollars for these tokens at the ordinary rate, so `usage` may be a total of many calls. Null without a price. */
export function costOf(price: Price, usage: Usage): number;
export function costOf(price: Price | undefined, usage: Usage): number | null;
export function costOf(price: Price | undefined, usage: Usage): number | null {
  if (!price) return null;
  return (usage.inputTokens * price.input + usage.outputTokens * price.output) / 1e6;
}

/** Dollars for one call: what the backend reported, or else the price with any surcharge for a long prompt. */
export function costOfCall(price: Price | undefined, usage: Usage): number | null {
  if (usage.costUsd !== undefined) return usage.costUsd;
  if (!price) return null;
  if (!price.longPrompt || usage.inputTokens <= price.longPrompt.above) return costOf(price, usage);
  const { factor, outputFactor = factor } = price.longPrompt;
  return costOf({ input: price.input * factor, output: price.output * outputFactor }, usage);
}
