import { spawnSync } from 'node:child_process';
import { thisProcess } from '@touchstone/host';
import Sqlite from 'better-sqlite3';
import { afterEach, expect, test, vi } from 'vitest';
import { begin, call, change, commit, HOUR, log, scratchStore } from './__fixtures__/scratch-store.js';
import { LeaseHeldError, LeaseLostError } from './lease.js';

afterEach(() => vi.useRealTimers());

test('one pass at a time', async () => {
  const { open } = scratchStore();
  const first = await begin(open());
  await expect(begin(open())).rejects.toThrow(LeaseHeldError);
  expect(await open().runningPid()).toBe(process.pid);
  await first.end('done');
  expect((await begin(open())).id).toBe(2);
});

test('the heartbeat keeps the lease through a long call', async () => {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'] });
  const { open } = scratchStore();
  await begin(open());
  await vi.advanceTimersByTimeAsync(3 * HOUR);
  await expect(begin(open())).rejects.toThrow(LeaseHeldError);
});

test('a reclaimed pass can only settle a call that it had made', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { open } = scratchStore();
  const hung = await begin(open());
  const ticket = await hung.reserve(call(), []);
  vi.setSystemTime(Date.now() + HOUR + 1);
  const ledger = open();
  const successor = await begin(ledger);

  await expect(hung.reserve(call(), [])).rejects.toThrow(LeaseLostError);
  await expect(commit(hung, { changes: [change('aaaa')] })).rejects.toThrow(LeaseLostError);
  await expect(hung.setAside(log(), 'It failed.')).rejects.toThrow(LeaseLostError);
  await expect(hung.ignore([log()])).rejects.toThrow(LeaseLostError);
  await expect(hung.end('failure', { failedBatches: 9 })).rejects.toThrow(LeaseLostError);
  await ticket.settle({ spend: { inputTokens: 7, outputTokens: 1, costUsd: 0 }, estimated: false });

  expect(hung.lost.aborted).toBe(true);
  expect(await ledger.logs.list()).toEqual([]);
  expect(await ledger.health()).toEqual({ failedBatches: 0 });
  expect(await ledger.spending.calls()).toMatchObject([{ state: 'exact', inputTokens: 7 }]);
  await commit(successor);
});

async function heldBy(holder) {
  const { open, path } = scratchStore();
  await begin(open());
  new Sqlite(path).exec(`UPDATE lease SET holder = '${JSON.stringify({ ...thisProcess(), ...holder })}'`).close();
  return open();
}

test('a dead holder is replaced at once, unless it is on another machine', async () => {
  const { pid } = spawnSync(process.execPath, ['--version']);
  expect((await begin(await heldBy({ pid }))).id).toBe(2);
  await expect(begin(await heldBy({ pid, machine: 'elsewhere' }))).rejects.toThrow(LeaseHeldError);
});

test.runIf(process.platform === 'linux')('a later process with the same id is not the holder', async () => {
  expect((await begin(await heldBy({ started: '-1' }))).id).toBe(2);
});

test('a lease renewed under a clock that ran ahead is reclaimed, but a small step back changes nothing', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { open } = scratchStore();
  const hung = await begin(open());
  vi.setSystemTime(Date.now() - HOUR / 2);
  await expect(begin(open())).rejects.toThrow(LeaseHeldError);
  vi.setSystemTime(Date.now() - 500 * HOUR);
  expect((await begin(open())).id).toBe(2);
  await expect(hung.reserve(call(), [])).rejects.toThrow(LeaseLostError);
});
