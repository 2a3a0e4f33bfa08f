import type { Price } from './model.js';

/** What the `claude` CLI means by its short names. The API knows only the long ones. */
const ALIASES = new Map([
  ['haiku', 'claude-haiku-5-5'],
  ['sonnet', 'claude-sonnet-5-6'],
  ['opus', 'claude-opus-5-6'],
]);

/** The day on which the table below was last compared with published prices. */
export const PRICES_AS_OF: string = '2026-12-25';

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
  ['claude-fable-5-1', { input: 10, output: 50 }],
  ['claude-fable-5', { input: 10, output: 50 }],
  ['gpt-4o', { input: 2.5, output: 10 }],
  ['gpt-4o-mini', { input: 0.15, output: 0.6 }],
  ['gpt-4.1', { input: 2, output: 8 }],
  ['gpt-5', { input: 1.25, output: 10 }],
  ['gpt-5-mini', { input: 0.25, output: 2 }],
  ['gpt-5.2', { input: 1.75, output: 14 }],
  ['gpt-5.4', { input: 2.5, output: 15 }],
  ['gpt-5.4-mini', { input: 0.75, output: 4.5 }],
  ['gpt-5.4-nano', { input: 0.2, output: 1.25 }],
]);

/** The published price of a model, if it is known. A dated Claude snapshot costs what its model does. */
export function listPrice(model: string): Price | undefined {
  return LIST_PRICES.get(resolveAlias(model).replace(/-\d{8}$/, ''));
}

export function resolveAlias(model: string): string {
  return ALIASES.get(model) ?? model;
}
