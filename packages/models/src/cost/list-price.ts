import type { Price } from '../model.js';

/** What the `claude` CLI means by its short names. The API knows only the long ones. */
const ALIASES = new Map([
  ['haiku', 'claude-haiku-5-5'],
  ['sonnet', 'claude-sonnet-5-6'],
  ['opus', 'claude-opus-5-6'],
  ['fable', 'claude-fable-5-2'],
]);

/** The day on which the table below was last revised. */
export const PRICES_AS_OF: string = '2026-12-29';

/** Above this size OpenAI doubles the price of input, and adds half to that of output. */
const longPrompt = { above: 272_000, factor: 2, outputFactor: 1.5 };

const LIST_PRICES = new Map<string, Price>([
  ['claude-haiku-5-5', { input: 0.1, output: 0.5, longPrompt: { above: 100_000, factor: 5 } }],
  ['claude-haiku-4-5', { input: 1, output: 5 }],
  ['claude-sonnet-5-6', { input: 2, output: 10 }],
  ['claude-sonnet-5', { input: 2, output: 10 }],
  ['claude-sonnet-4-6', { input: 3, output: 15 }],
  ['claude-sonnet-5-5', { input: 2, output: 10 }],
  ['claude-sonnet-4-5', { input: 3, output: 15 }],
  ['claude-opus-5-6', { input: 4, output: 20 }],
  ['claude-opus-5-5', { input: 4, output: 20 }],
  ['claude-opus-5', { input: 5, output: 25 }],
  ['claude-opus-4-8', { input: 5, output: 25 }],
  ['claude-opus-4-7', { input: 5, output: 25 }],
  ['claude-opus-4-6', { input: 5, output: 25 }],
  ['claude-opus-4-5', { input: 5, output: 25 }],
  ['claude-opus-4-1', { input: 15, output: 75 }],
  ['claude-fable-5-2', { input: 8, output: 40 }],
  ['claude-fable-5-1', { input: 10, output: 50 }],
  ['claude-fable-5', { input: 10, output: 50 }],
  ['gpt-4o', { input: 2.5, output: 10 }],
  ['gpt-4o-mini', { input: 0.15, output: 0.6 }],
  ['gpt-4.1', { input: 2, output: 8 }],
  ['gpt-5', { input: 1.25, output: 10 }],
  ['gpt-5-mini', { input: 0.25, output: 2 }],
  ['gpt-5.2', { input: 1.75, output: 14 }],
  ['gpt-5.4', { input: 2.5, output: 15, longPrompt }],
  ['gpt-5.4-mini', { input: 0.75, output: 4.5 }],
  ['gpt-5.4-nano', { input: 0.2, output: 1.25 }],
  ['gpt-5.4-pro', { input: 30, output: 180, longPrompt }],
  ['gpt-5.5', { input: 5, output: 30, longPrompt }],
  ['gpt-5.5-pro', { input: 30, output: 180, longPrompt }],
  ['gpt-5.6-luna', { input: 0.2, output: 1.2, longPrompt }],
  ['gpt-5.6-terra', { input: 2, output: 12, longPrompt }],
  ['gpt-5.6-sol', { input: 4, output: 20, longPrompt }],
  ['gpt-6-luna', { input: 0.1, output: 0.5, longPrompt }],
  ['gpt-6-sol', { input: 2, output: 10, longPrompt }],
  ['gpt-6-astra', { input: 10, output: 50, longPrompt }],
  ['gpt-6.1-sol', { input: 2, output: 10, longPrompt }],
]);

/** The published price of a model, if it is known. A dated snapshot costs what its model does, except GPT-4o's. */
export function listPrice(model: string): Price | undefined {
  return LIST_PRICES.get(resolveAlias(model).replace(/-\d{8}$|(?<!gpt-4o)-\d{4}-\d\d-\d\d$/, ''));
}

export function resolveAlias(model: string): string {
  return ALIASES.get(model) ?? model;
}
