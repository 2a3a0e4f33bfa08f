import { troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { honestReply, names, Workbench } from '../__fixtures__/workbench.js';
import { doubtedSessions, passWarnings } from './pass-warnings.js';

const spoil = (bad, change) => (call) =>
  call.stage === 'stage_a'
    ? { records: honestReply(call).records.map((one) => (bad.includes(one.session) ? { ...one, ...change } : one)) }
    : undefined;
const misquote = (...bad) => spoil(bad, { quotes: ['Words that nobody said.'] });

function benchOf(ids) {
  const bench = new Workbench();
  for (const id of ids) bench.session(id);
  return bench;
}

test('sessions stay in doubt until they are read again well, or forgotten', async () => {
  const bench = benchOf(['a', 'b', 'c', 'fine']);
  const events = [];
  const result = await bench.pass({ reply: misquote('a', 'b', 'c'), onEvent: (event) => events.push(event.message) });
  expect(result.doubted).toEqual(['a', 'b', 'c']);
  expect(result.warnings).toEqual([expect.stringContaining('`touchstone judge --rejudge --session a b c`')]);
  expect(events).toContain(result.warnings[0]);

  bench.session('later');
  bench.session('a', ['a', 'grown']);
  expect(await bench.pass()).toMatchObject({ doubted: [], warnings: [] });
  expect(await passWarnings(bench.ledger)).toEqual(result.warnings);

  await bench.ledger.forget({ kind: 'session', id: 'c' });
  expect(await doubtedSessions(bench.ledger)).toEqual(['a', 'b']);
  expect((await bench.pass({ rejudge: true, reply: misquote('b') })).doubted).toEqual(['b']);
  expect(await doubtedSessions(bench.ledger)).toEqual(['b']);
  await bench.pass({ rejudge: true });
  expect(await passWarnings(bench.ledger)).toEqual([]);
});

test('a minority of dropped records raises no doubt, even if it comes first', async () => {
  const bench = benchOf(names('s', 12));
  const result = await bench.pass({ reply: misquote('s0', 's1', 's2', 's3', 's4', 's5'), batchTokens: 800 });
  expect(result).toMatchObject({ doubted: [], tally: { records: 12, quoteNotFound: 6 } });
  expect(await passWarnings(bench.ledger)).toEqual([]);
});

test('records that name no session put their whole batch in doubt', async () => {
  const bench = benchOf(names('s', 4));
  await bench.pass({ reply: spoil(['s0', 's1', 's2'], { session: 'unknown' }) });
  expect(await passWarnings(bench.ledger)).toEqual([expect.stringMatching(/4 sessions.*--rejudge --doubted`/)]);
});

test('the command names a log that was given by path', async () => {
  const bench = new Workbench();
  const path = troubledLog({ sessionId: 'a' }, 'a').write(`${bench.scratch.home}/elsewhere.jsonl`);
  const { warnings } = await bench.pass({ reply: misquote('a'), paths: [path] });
  expect(warnings).toEqual([expect.stringMatching(/judge (PATH|\S*elsewhere\.jsonl"?) --rejudge --session a`/)]);
});

test('a second request that the budget cannot pay for loses nothing of the first', async () => {
  const bench = benchOf(['a', 'b', 'c']);
  const plan = await bench.plan();
  const begin = bench.ledger.beginRun.bind(bench.ledger);
  const budget = { dailyTokens: 1e8 };
  bench.ledger.beginRun = (options) => begin({ ...options, budget });
  const reply = (call) => {
    if (call.stage === 'stage_b') budget.dailyTokens = 1;
    return misquote('c')(call);
  };
  const result = await bench.pass({ plan, reply });
  expect(result).toMatchObject({ setAside: [], spend: { calls: 2 }, tally: { quoteNotFound: 1 } });
  expect(await bench.found()).toEqual(['a', 'b']);
});
