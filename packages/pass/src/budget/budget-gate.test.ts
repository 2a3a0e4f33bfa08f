import { ModelError } from '@touchstone/models';
import { expect, test } from 'vitest';
import { honestReply, names, Workbench } from '../__fixtures__/workbench.js';
import { leastDailyTokens } from './estimate.js';

const price = { input: 10, output: 0 };

/** Sessions that each fill a batch of 800 tokens. */
function benchOf(count) {
  const bench = new Workbench();
  for (const id of names('s', count)) bench.session(id, names(`${id}-`, 4));
  return bench;
}

test.each([
  ['dollars', { budgetUsd: 0.2 }, 0.2, ({ costUsd }) => costUsd],
  ['daily tokens', { dailyTokens: 40_000 }, 40_000, (spend) => spend.inputTokens + spend.outputTokens],
])('concurrent batches stay within a budget of %s, newest first', async (_, budget, most, amountOf) => {
  const bench = benchOf(20);
  let peak = 0;
  const reply = async () => {
    peak = Math.max(peak, amountOf(await bench.ledger.spending.totals()));
  };
  const { stop, sessions, calls } = await bench.pass({ ...budget, price, reply, batchTokens: 800, concurrency: 8 });
  expect(stop.cause).toBe('budget');
  expect(peak).toBeLessThanOrEqual(most);
  expect(sessions).toBeGreaterThan(1);
  // No stage A was paid for without its stage B.
  expect(calls).toHaveLength(2 * sessions);
  expect(new Set(calls.flatMap((call) => call.sessions))).toEqual(new Set(names('s', sessions)));
  await bench.pass();
  expect(await bench.found()).toHaveLength(80);
});

test('no reservation, no send', async () => {
  expect(await benchOf(2).pass({ dailyTokens: 0 })).toMatchObject({ stop: { cause: 'budget' }, calls: [] });
});

test('a budget in dollars needs a price', async () => {
  await expect(benchOf(1).pass({ budgetUsd: 1 })).rejects.toMatchObject({ fault: 'input' });
});

test('a batch that waits for room does not start after the key was refused', async () => {
  const reply = () => new Promise((resolve) => setTimeout(resolve, 200, new ModelError('auth', 'Refused.')));
  const { calls } = await benchOf(3).pass({ reply, dailyTokens: 30_000, batchTokens: 800, concurrency: 3 });
  expect(calls).toHaveLength(1);
});

const haiku = { input: 1, output: 5 };

test.each([{ budgetUsd: 0.05 }, { budgetUsd: 0.012 }, { dailyTokens: 15_000 }])(
  'a small session is judged within %o',
  async (budget) => {
    const bench = new Workbench();
    bench.session('small');
    expect(await bench.pass({ ...budget, price: haiku })).toMatchObject({ stop: undefined, sessions: 1 });
  },
);

test.each([
  [{ budgetUsd: 0.05 }, 0.05, ({ costUsd }) => costUsd],
  [{ dailyTokens: 30_000 }, 30_000, (spend) => spend.inputTokens + spend.outputTokens],
])('a session too long for %o uses most of it, and never books more', async (budget, most, amountOf) => {
  const bench = new Workbench();
  const log = bench.session('long');
  for (const step of names('step', 400)) log.prompt(`Explain ${step}. ${'Take your time. '.repeat(40)}`).say('Done.');
  bench.save('long', log);
  let peak = 0;
  const reply = async () => {
    peak = Math.max(peak, amountOf(await bench.ledger.spending.totals()));
  };
  const { stop, spend } = await bench.pass({ ...budget, price: haiku, reply });
  expect(stop.cause).toBe('budget');
  expect(peak).toBeLessThanOrEqual(most);
  expect(amountOf(spend)).toBeGreaterThan(most * 0.7);
  await bench.pass();
  expect(await bench.found()).toEqual(['long']);
});

test('a reply that the budget cut off is not paid for again with less room, nor blamed on the session', async () => {
  const cutOff = new ModelError('cut-off', 'Cut off.', { usage: { inputTokens: 1000, outputTokens: 1000 } });
  const tight = await benchOf(1).pass({ dailyTokens: leastDailyTokens({}) + 4600, reply: () => cutOff });
  expect(tight).toMatchObject({ stop: { cause: 'budget' }, setAside: [], spend: { calls: 1 } });
});

test('the least daily budget is what the smallest batch really needs', async () => {
  const least = leastDailyTokens({});
  const refused = await benchOf(1).pass({ dailyTokens: least - 400 });
  expect(refused.calls).toEqual([]);
  expect(refused.stop.message).not.toContain('tomorrow');
  expect((await benchOf(1).pass({ dailyTokens: least })).batches).toBeGreaterThan(0);
});

test.each([
  [{ dailyTokens: 120_000 }, 120_000, (spend) => spend.inputTokens + spend.outputTokens],
  [{ budgetUsd: 0.12 }, 0.12, ({ costUsd }) => costUsd],
])('text at a token a byte keeps to %o, with calls at once', async (budget, most, amountOf) => {
  const bench = new Workbench();
  for (const id of names('s', 3)) {
    const log = bench.session(id);
    for (const step of names(id, 100)) log.prompt(`Explain ${step}. ${'Take your time. '.repeat(40)}`).say('Done.');
    bench.save(id, log);
  }
  const generate = async (request) => {
    const inputTokens = Buffer.byteLength(request.system + request.user + JSON.stringify(request.schema.json));
    return {
      text: JSON.stringify(honestReply(request)),
      usage: { inputTokens, outputTokens: request.maxOutputTokens },
    };
  };
  const model = { name: 'dense', destination: 'here', price: haiku, generate };
  const { stop, spend } = await bench.pass({ ...budget, plan: await bench.plan(budget), model, concurrency: 3 });
  expect(stop.cause).toBe('budget');
  expect(amountOf(spend)).toBeLessThanOrEqual(most);
  expect(amountOf(spend)).toBeGreaterThan(most / 2);
});
