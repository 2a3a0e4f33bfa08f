import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { scratchStore } from '../__fixtures__/scratch-store.js';
import { openSqlite } from './open-sqlite.js';
import { nextRevision, readState } from './state.js';
import { Store } from './store.js';

test('a writer waits out a long write, and gives up on any other lock', async () => {
  const { path } = scratchStore();
  const impatient = (file) => {
    const sqlite = openSqlite(file);
    sqlite.pragma('busy_timeout = 5');
    return sqlite;
  };
  const [holder, other] = [new Store(path), new Store(path, impatient)];
  for (const store of [holder, other]) onTestFinished(() => store.close());
  const meanwhile = async (kind) => {
    let waiting = null;
    await holder[kind](async () => {
      waiting = other.write(nextRevision).catch((error) => error.kind);
      await setTimeout(50);
    });
    return waiting;
  };
  expect(await meanwhile('writeLong')).toBeUndefined();
  expect(await meanwhile('write')).toBe('busy');
  expect(await other.read((db) => readState(db, 'revision'))).toBe(1);
});
