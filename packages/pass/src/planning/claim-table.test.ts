import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { ClaimTable } from './claim-table.js';

test('answers as a Map does, through growth and overwriting', () => {
  const hashes = Array.from({ length: 3000 }, (_, index) => hash('sha256', String(index)).slice(0, 16));
  const keys = ['0'.repeat(16), 'f'.repeat(16), `1${'0'.repeat(15)}`, ...hashes];
  const claimants = [null, { path: 'a', session: 'a' }, { path: 'b', session: 'b' }];
  const forgotten = keys.slice(2400, 2600);
  const [table, map] = [new ClaimTable(forgotten), new Map(forgotten.map((key) => [key, claimants[0]]))];
  for (const [index, key] of keys.slice(0, 2500).entries()) {
    for (const claims of [table, map]) claims.set(key, claimants[(index >> 2) % 3]);
  }
  expect(keys.map((key) => table.get(key))).toEqual(keys.map((key) => map.get(key)));
});
