import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { begin, scratchStore } from '../__fixtures__/scratch-store.js';
import { Ledger } from '../ledger.js';
import { MIGRATIONS } from './migrations.js';

test.skipIf(process.platform === 'win32')('a new store is private and at the latest version', async () => {
  const { open, path, scratch } = scratchStore();
  await begin(open());
  const modes = [scratch.dataFolder, path, `${path}-wal`, `${path}-shm`].map((file) => statSync(file).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600, 0o600]);
  const sqlite = new Sqlite(path);
  expect(sqlite.pragma('user_version', { simple: true })).toBe(MIGRATIONS.length);
  sqlite.close();
});

test('reading creates nothing', async () => {
  const { open, scratch } = scratchStore();
  expect(await open({ create: false }).findings.list()).toEqual([]);
  expect(existsSync(scratch.dataFolder)).toBe(false);
});

/** Leaves a change in the write-ahead log, as a process that was killed would. */
function crashAfter(path, statement) {
  const sqlite = new Sqlite(path).exec(statement);
  const files = [path, `${path}-wal`].map((file) => [file, readFileSync(file)]);
  sqlite.close();
  for (const [file, bytes] of files) writeFileSync(file, bytes);
}

const damageLastPage = (path) => writeFileSync(path, readFileSync(path).fill(0xff, statSync(path).size - 4096));

test.each([
  ['text', 'corrupt', (path) => writeFileSync(path, 'not a database '.repeat(99))],
  ['half a file', 'corrupt', (path) => writeFileSync(path, readFileSync(path).subarray(0, 20_000))],
  ['a damaged page', 'corrupt', damageLastPage],
  [
    'a damaged page and a write-ahead log',
    'corrupt',
    (path) => {
      crashAfter(path, 'UPDATE lease SET token = 5');
      damageLastPage(path);
    },
  ],
  ['a missing table', 'corrupt', (path) => new Sqlite(path).exec('DROP TABLE lease').close()],
  ['a later version', 'newer', (path) => new Sqlite(path).exec('PRAGMA user_version = 99').close()],
  ['a later version in the write-ahead log', 'newer', (path) => crashAfter(path, 'PRAGMA user_version = 99')],
  ["another program's tables", 'foreign', (path) => new Sqlite(path).exec('PRAGMA application_id = 7').close()],
])('a store with %s is refused as %s, and not changed', async (_, kind, spoil) => {
  const { path } = scratchStore();
  new Ledger(path).close();
  spoil(path);
  const before = readFileSync(path);
  const use = async () => {
    const ledger = new Ledger(path);
    await begin(ledger).finally(() => ledger.close());
  };
  await expect(use()).rejects.toMatchObject({ name: 'StoreError', kind });
  expect(readFileSync(path).equals(before)).toBe(true);
});
