import { ModelError } from '@touchstone/models';
import { SendCheckError } from '@touchstone/redact';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { names, Workbench } from '../__fixtures__/workbench.js';
import { readStatus } from '../status/read-status.js';
import { activePause } from './health-watch.js';

const benchOf = (ids) => {
  const bench = new Workbench();
  for (const id of ids) bench.session(id);
  return bench;
};
const failFor =
  (bad, failure = 'garbage') =>
  ({ sessions }) =>
    sessions.some((id) => bad.includes(id)) ? failure : undefined;
const pauseOf = async ({ ledger }) => activePause(await ledger.health());

test('a stage B failure loses nothing, and its spend is kept', async () => {
  const bench = benchOf(['a']);
  const failed = await bench.pass({ reply: ({ stage }) => (stage === 'stage_b' ? 'garbage' : undefined) });
  expect(failed).toMatchObject({ setAside: [{ session: 'a' }], spend: { calls: 2, estimatedCalls: 0 } });
  expect(await readStatus(bench.ledger, bench.redactor, {})).toMatchObject({ readBytes: 0, sessions: { unread: 1 } });
  expect((await bench.pass()).calls[0].user).toBe(failed.calls[0].user);
  expect(await bench.found()).toEqual(['a']);
  expect(await readStatus(bench.ledger, bench.redactor, {})).toMatchObject({ setAside: [], spend: { calls: 4 } });
});

describe('a bad session', () => {
  const ids = names('s', 40);

  test.each([
    ['garbage', 'garbage', 1],
    ['garbage', 'garbage', 3],
    ['a refusal', new ModelError('refused', 'Refused.'), 1],
    ['a rejected request', new ModelError('setup', 'Rejected.'), 1],
  ])('at the head of a large batch that gets %s is set aside alone', async (_, failure, concurrency) => {
    const bench = benchOf(ids);
    const result = await bench.pass({ reply: failFor(['s0'], failure), concurrency });
    expect(result).toMatchObject({ stop: undefined, setAside: [{ session: 's0' }] });
    expect(await bench.found()).toEqual(ids.slice(1).sort());
    expect(await pauseOf(bench)).toBeUndefined();
  });

  test.each(['manual', 'hook'])('that fails on every %s pass pauses nothing', async (trigger) => {
    const bench = benchOf(['bad', 'good']);
    for (let pass = 0; pass < 6; pass++) await bench.pass({ reply: failFor(['bad']), trigger });
    expect(await pauseOf(bench)).toBeUndefined();
    bench.session('later');
    const { calls } = await bench.pass({ reply: failFor(['bad']), trigger });
    expect(calls.map(({ sessions }) => sessions.join())).toEqual(['later', 'later', 'bad']);
  });

  test('among enough others to stop a pass does not block later passes', async () => {
    const bench = benchOf(ids);
    for (let pass = 0; pass < 4; pass++) await bench.pass({ reply: failFor(ids.slice(0, 6)) });
    expect(await bench.found()).toEqual(ids.slice(6).sort());
  });

  test('whose reply is always cut off does not block later passes', async () => {
    const bench = new Workbench();
    bench.session('long', names('b', 150));
    bench.session('short');
    const reply = failFor(['long'], new ModelError('cut-off', 'Cut off.'));
    await bench.pass({ reply });
    await bench.pass({ reply });
    expect(await bench.found()).toEqual(['short']);
  });

  test.each([
    ['github-token', new SendCheckError('github-token')],
    ['Invalid string length', new RangeError('Invalid string length')],
  ])('that trips the send check with %s is never sent', async (named, error) => {
    const bench = benchOf(['a', 'poison', 'c']);
    const { check } = bench.redactor;
    bench.redactor.check = (text) => {
      if (text.includes('origin poison')) throw error;
      return check(text);
    };
    const { setAside, calls } = await bench.pass();
    expect(setAside).toEqual([{ session: 'poison', reason: expect.stringContaining(named) }]);
    expect(JSON.stringify(calls)).not.toContain('poison');
    expect(await bench.found()).toEqual(['a', 'c']);
  });
});

test.each([[names('s', 8)], [names('s', 12)]])('refused sessions are set aside, and pause nothing', async (refused) => {
  const bench = benchOf(names('s', 12));
  const result = await bench.pass({ reply: failFor(refused, new ModelError('refused', 'Flagged.')), trigger: 'hook' });
  expect(result).toMatchObject({
    stop: undefined,
    setAside: refused.map((session) => ({ session, reason: 'Flagged.' })),
  });
  expect(await bench.found()).toHaveLength(12 - refused.length);
  expect(await pauseOf(bench)).toBeUndefined();
});

describe('a bug of ours', () => {
  const bug = () => {
    throw new TypeError('x is not a function');
  };

  test.each([
    ['reading', (bench) => vi.spyOn(bench.ledger.logs, 'judgedIn')],
    ['judging', (bench) => vi.spyOn(bench.redactor, 'check')],
  ])('in %s stops the pass, and blames no session', async (_, part) => {
    const bench = benchOf(['a', 'b']);
    const plan = await bench.plan();
    const spy = part(bench).mockImplementation(bug);
    const result = await bench.pass({ plan });
    expect(result).toMatchObject({ stop: { cause: 'failure' }, setAside: [], unreadable: 0 });
    expect(result.stop.message).toMatch(/TypeError: x is not a function.*fault in Touchstone.*report it/);
    expect(await bench.ledger.logs.list()).toEqual([]);
    expect((await bench.ledger.health()).failedBatches).toBe(0);
    spy.mockRestore();
    await bench.pass();
    expect(await bench.found()).toEqual(['a', 'b']);
  });

  test('in planning is not taken for an unreadable log', async () => {
    const bench = benchOf(['a']);
    vi.spyOn(bench.ledger.logs, 'judgedIn').mockImplementation(bug);
    await expect(bench.plan()).rejects.toThrow(TypeError);
  });
});

test('a batch that overflows is split, and then a session is', async () => {
  const bench = benchOf(['a', 'c']);
  bench.session('long', names('b', 10));
  const reply = ({ stage, user }) =>
    stage === 'stage_a' && user.length > 2400 ? new ModelError('overflow', 'Too long.') : undefined;
  expect(await bench.pass({ reply })).toMatchObject({ stop: undefined, setAside: [] });
  expect(await bench.found()).toEqual(['a', ...names('b', 10), 'c']);
  expect(await bench.ledger.health()).toEqual({ failedBatches: 0 });
});

describe('pausing', () => {
  test('repeated billed failures stop the pass and hold the hook back, until a pass by hand succeeds', async () => {
    const bench = benchOf(names('s', 12));
    const failed = await bench.pass({ reply: () => 'garbage' });
    expect(failed.calls).toHaveLength(5);
    expect(failed.stop.message).toContain('5 batches in a row');
    expect(await pauseOf(bench)).toEqual({ reason: failed.stop.message, since: expect.any(Number) });
    expect((await bench.pass({ trigger: 'hook' })).calls).toEqual([]);
    await bench.pass();
    expect(await pauseOf(bench)).toBeUndefined();
    expect(await bench.found()).toHaveLength(12);
  });

  test('failures add up over passes in which nothing succeeds', async () => {
    const bench = benchOf(['a']);
    const paused = [];
    for (let pass = 0; pass < 3; pass++) {
      await bench.pass({ reply: () => 'garbage' });
      paused.push(Boolean(await pauseOf(bench)));
    }
    expect(paused).toEqual([false, false, true]);
  });

  test.each([
    ['auth', undefined, undefined],
    ['quota', undefined, 300],
    ['rate-limit', 600_000, 10],
    ['server', 600_000, 10],
  ])('a failure of the kind %s is not repeated, and blames no session', async (kind, retryAfterMs, minutes) => {
    const bench = benchOf(['a', 'b']);
    const result = await bench.pass({ reply: () => new ModelError(kind, 'No.', { retryAfterMs }) });
    expect(result).toMatchObject({ stop: { cause: 'failure' }, setAside: [], spend: { calls: 1 } });
    const { since, until } = await pauseOf(bench);
    expect(until && (until - since) / 60_000).toBe(minutes);
  });

  test('a wait that was recorded under a clock that ran ahead is over', async () => {
    const bench = benchOf(['a']);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 30 * 86_400_000 });
    onTestFinished(() => void vi.useRealTimers());
    await bench.pass({ reply: () => new ModelError('quota', 'Used up.') });
    expect(await pauseOf(bench)).toBeDefined();
    vi.useRealTimers();
    expect(await pauseOf(bench)).toBeUndefined();
  });

  test('a wrong set-up is reported once, and not as bad sessions', async () => {
    const bench = benchOf(['a', 'b']);
    const result = await bench.pass({ reply: () => new ModelError('setup', 'No such model.') });
    expect(result).toMatchObject({ stop: { cause: 'failure', message: 'No such model.' }, setAside: [] });
  });

  test('a batch that was under way when the quota ran out does not lift the pause', async () => {
    const bench = new Workbench();
    for (const id of ['a', 'b']) bench.session(id, names(id, 4));
    const reply = async ({ sessions }) => {
      if (sessions.includes('b')) return new ModelError('quota', 'Used up.');
      await expect
        .poll(async () => (await bench.ledger.spending.calls()).some(({ failure }) => failure), { timeout: 60_000 })
        .toBe(true);
    };
    expect((await bench.pass({ reply, batchTokens: 800, concurrency: 2 })).batches).toBe(1);
    expect(await pauseOf(bench)).toMatchObject({ reason: 'Used up.' });
  });
});
