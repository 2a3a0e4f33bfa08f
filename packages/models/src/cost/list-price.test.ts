import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listPrice, PRICES_AS_OF } from './list-price.js';
import { costOfCall } from './spend.js';

test('a long prompt to GPT costs double, and its reply half as much again', () => {
  const costAt = (inputTokens) => costOfCall(listPrice('gpt-5.5-2026-04-23'), { inputTokens, outputTokens: 10_000 });
  expect([costAt(200_000), costAt(300_000)]).toEqual([1.3, 3.45]);
});

test('a price is not guessed from a similar name', () => {
  expect(['gpt-5.5-turbo', 'gpt-4o-2024-05-13'].map(listPrice)).toEqual([undefined, undefined]);
});

test("the docs give the table's date", () => {
  expect(readFileSync(new URL('../../../../docs/reference/configuration.md', import.meta.url), 'utf8')).toContain(
    PRICES_AS_OF,
  );
});
