import { expect, test } from 'vitest';
import { begin, call, change, commit, log, scratchStore } from '../__fixtures__/scratch-store.js';

test('the offset moves with the findings, or not at all', async () => {
  const ledger = scratchStore().open();
  const run = await begin(ledger);
  const window = { keys: ['k'], masks: { email: 2 } };
  await expect(
    commit(run, { ...window, changes: [change('aaaa'), change('bbbb', { dimension: null })] }),
  ).rejects.toThrow('NOT NULL');
  expect(await ledger.logs.list()).toEqual([]);
  expect(await ledger.findings.list()).toEqual([]);

  await commit(run, { ...window, changes: [change('aaaa')] });
  expect(await ledger.logs.list()).toMatchObject([{ session: 'one', bytesRead: 100 }]);
  expect(await ledger.findings.list()).toMatchObject([{ id: 'aaaa' }]);
  expect(await ledger.logs.masks()).toEqual({ email: 2 });
});

test('a run keeps its calls and the count that each gate dropped', async () => {
  const ledger = scratchStore().open();
  const run = await begin(ledger);
  await run.reserve(call(), []);
  await commit(run);
  await run.end('done');
  expect(await ledger.spending.lastRun()).toMatchObject({ outcome: 'done', tally: { records: 3, lookback: 2 } });
  expect(await ledger.spending.calls()).toMatchObject([{ destination: 'loopback', bytes: 12, hash: 'abc' }]);
});

test('a session that takes over a path inherits nothing from the one before', async () => {
  const ledger = scratchStore().open();
  const run = await begin(ledger);
  await commit(run, { keys: ['k'] });
  await ledger.forget({ kind: 'session', id: 'one' });
  await run.setAside({ ...log('two'), path: log().path }, 'It failed.');
  expect(await ledger.logs.list()).toContainEqual(expect.objectContaining({ session: 'two', bytesRead: 0 }));
  expect((await ledger.logs.judgedIn(['k'])).get('k').session).toBeNull();
});

test('takes more events than one statement can', async () => {
  const ledger = scratchStore().open();
  const keys = Array.from({ length: 20_000 }, (_, index) => `k${index}`);
  await commit(await begin(ledger), { keys });
  expect((await ledger.logs.judgedIn([...keys, 'other'])).size).toBe(keys.length);
});
