import { afterEach, expect, it, vi } from 'vitest';
import { createTokens } from './guards.js';

afterEach(() => vi.useRealTimers());

it('honours an earlier start with the same secret, for a day', () => {
  vi.useFakeTimers();
  const [first, second] = [createTokens('one'), createTokens('one')];
  expect(second.own).not.toBe(first.own);
  expect([second, createTokens('two'), createTokens()].map((one) => one.accepts(first.own))).toEqual([
    true,
    false,
    false,
  ]);
  expect(second.accepts(`f${first.own.slice(1)}`)).toBe(false);
  vi.advanceTimersByTime(25 * 3_600_000);
  expect([first.accepts(first.own), second.accepts(first.own)]).toEqual([true, false]);
});
