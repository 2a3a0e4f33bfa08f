import { afterEach, expect, test, vi } from 'vitest';
import { begin, call, scratchStore } from '../__fixtures__/scratch-store.js';

afterEach(() => vi.useRealTimers());

test.each([
  ['daily', { dailyTokens: 3500 }],
  ['run', { usd: 0.035 }],
])('concurrent reservations cannot overshoot the %s budget', async (name, budget) => {
  const ledger = scratchStore().open();
  const run = await begin(ledger, budget);
  const results = await Promise.allSettled(Array.from({ length: 20 }, () => run.reserve(call(), [])));
  expect(results.flatMap(({ reason }) => reason?.budget ?? [])).toEqual(Array(17).fill(name));
  expect(await ledger.spending.totals()).toMatchObject({ calls: 3, inputTokens: 2700, estimatedCalls: 3 });
});

test('settling gives back what was not used', async () => {
  const ledger = scratchStore().open();
  const run = await begin(ledger, { dailyTokens: 1500 });
  const ticket = await run.reserve(call(), []);
  await expect(run.reserve(call(), [])).rejects.toThrow('500 of 1,500 tokens left');
  await ticket.settle({ spend: { inputTokens: 200, outputTokens: 10, costUsd: 0 }, estimated: false });
  await run.reserve(call(), []);
  expect(await ledger.spending.totals()).toMatchObject({ inputTokens: 1100, estimatedCalls: 1 });
});

test('the daily budget spans runs and starts again at midnight, and dollars are for one run', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2026, 10, 2, 23, 50) });
  const ledger = scratchStore().open();
  const spendOnce = async () => {
    const run = await begin(ledger, { dailyTokens: 2000, usd: 0.01 });
    await run.reserve(call(), []).finally(() => run.end('done'));
  };
  await spendOnce();
  await spendOnce();
  await expect(spendOnce()).rejects.toMatchObject({ budget: 'daily' });
  vi.setSystemTime(new Date(2026, 10, 3, 0, 1));
  await spendOnce();
  expect((await ledger.spending.totals()).calls).toBe(3);
});

test('a call with no price never fits a budget in dollars', async () => {
  const run = await begin(scratchStore().open(), { usd: 100 });
  await expect(run.reserve(call(1, null), [])).rejects.toMatchObject({ budget: 'run' });
});

test('spend under a clock that was ahead counts for one day after the clock is put back', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const ledger = scratchStore().open();
  const spendOn = async (day) => {
    vi.setSystemTime(new Date(2026, 10, day, 12));
    const run = await begin(ledger, { dailyTokens: 1500 });
    const outcome = await run.reserve(call(), []).then(
      () => 'sent',
      ({ budget }) => budget,
    );
    await run.end('done');
    return outcome;
  };
  const outcomes = [];
  for (const day of [28, 2, 2, 3, 3, 4, 3, 4]) outcomes.push(await spendOn(day));
  expect(outcomes).toEqual(['sent', 'daily', 'daily', 'sent', 'daily', 'sent', 'daily', 'daily']);
});
