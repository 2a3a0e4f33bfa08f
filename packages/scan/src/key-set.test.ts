import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { KeySet, keyNumber } from './key-set.js';

test('knows each key again as it grows, the lowest and highest included', () => {
  const hashes = Array.from({ length: 5000 }, (_, index) => hash('sha256', String(index)).slice(0, 16));
  const keys = ['0'.repeat(16), 'f'.repeat(16), ...hashes].map(keyNumber);
  const set = new KeySet();
  expect(keys.filter((key) => set.add(key))).toEqual(keys);
  expect(keys.filter((key) => set.add(key))).toEqual([]);
  expect(set.values().sort()).toEqual(Float64Array.from(keys).sort());
});
