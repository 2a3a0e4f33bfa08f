import { expect, test } from 'vitest';
import { honestReply, Workbench } from '../../../pass/src/__fixtures__/workbench.js';
import { storeSource } from './store-source.js';

test('a search follows new, rewritten and forgotten findings', async () => {
  const bench = new Workbench();
  const source = storeSource({ storeFile: bench.scratch.storeFile, redactor: bench.redactor, dailyTokens: 1 });
  const search = async (word) => {
    await source.activity();
    return [...(await source.search([word]))];
  };
  const saying = (said) => (call) => {
    const { records } = honestReply(call);
    return records && { records: records.map((record) => ({ ...record, said })) };
  };

  bench.session('a');
  await bench.pass({ reply: saying('Walrus') });
  const first = await search('walrus');
  expect(first).toHaveLength(1);

  await bench.pass({ reply: saying('Badger'), rejudge: true });
  expect([await search('walrus'), await search('badger')]).toEqual([[], first]);

  bench.session('b');
  await bench.pass({ reply: saying('Badger') });
  const both = await search('badger');
  expect(both).toHaveLength(2);

  await bench.ledger.forget({ kind: 'session', id: 'a' });
  expect(await search('badger')).toEqual(both.filter((id) => id !== first[0]));
});
