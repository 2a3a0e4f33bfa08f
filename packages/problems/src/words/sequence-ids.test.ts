import { expect, it } from 'vitest';
import { mix, SequenceIds } from './sequence-ids.js';

it.each([
  ['differ', (values) => values.reduce(mix, 0)],
  ['are all the same', () => -1],
])('numbers sequences as they come, and knows them again after growing, when their hashes %s', (_, hashOf) => {
  const ids = new SequenceIds();
  const sequences = Array.from({ length: 3000 }, (_, index) => [...String(index)].map(Number));
  const number = (values) => ids.of(Int32Array.from([...values, 9]), values.length, hashOf(values));
  expect(sequences.map(number)).toEqual([...sequences.keys()]);
  expect(sequences.map(number)).toEqual([...sequences.keys()]);
});
