import { expect, test } from 'vitest';
import { begin, change, commit, scratchStore } from '../__fixtures__/scratch-store.js';

async function withFindings(...ids) {
  const ledger = scratchStore().open();
  const run = await begin(ledger);
  await commit(run, { changes: ids.map((id) => change(id)) });
  return { findings: ledger.findings, run };
}

test('takes the start of an id, and no pattern', async () => {
  const { findings } = await withFindings('abcd11', 'abcd22');
  expect((await findings.get(' ABCD1 ')).id).toBe('abcd11');
  await expect(findings.get('abcd')).rejects.toThrow('More than one');
  for (const id of ['', 'abc', '*', 'abcd?1', "' OR 1"]) await expect(findings.get(id)).rejects.toThrow('no finding');
});

test('marks all or none', async () => {
  const { findings } = await withFindings('aaaa', 'bbbb');
  await expect(findings.mark(['aaaa', 'ffff'], 'dismissed')).rejects.toMatchObject({ fault: 'input' });
  await findings.mark(['bbbb'], 'dismissed');
  expect(await findings.counts()).toEqual({ new: 1, confirmed: 0, dismissed: 1 });
  expect(await findings.list()).toMatchObject([{ id: 'aaaa' }]);
});

test('a mark and the old ids follow a finding through new labels', async () => {
  const { findings, run } = await withFindings('aaaa');
  await findings.mark(['aaaa'], 'dismissed');
  await commit(run, { changes: [change('bbbb', {}, { replaces: 'aaaa' }), change('dddd', {}, { beside: ['aaaa'] })] });
  await commit(run, { changes: [change('cccc', {}, { replaces: 'bbbb' })] });
  expect(await findings.get('aaaa')).toMatchObject({ id: 'cccc', mark: 'dismissed' });
  expect(await findings.counts()).toEqual({ new: 0, confirmed: 0, dismissed: 2 });
});

test('pages hold what the list does, also where a page ends among findings of one time', async () => {
  const ledger = scratchStore().open();
  const changes = Array.from({ length: 600 }, (_, index) =>
    change((0x1000 + ((index * 7) % 600)).toString(16), { at: `2026-01-0${1 + (index % 4)}T00:00:00Z` }),
  );
  await commit(await begin(ledger), { changes });
  await ledger.findings.mark(['1000', '1100'], 'dismissed');
  const filters = [{}, { dismissed: true }, { limit: 401 }, { limit: 200 }, { since: '2026-01-03' }, { session: 'no' }];
  for (const filter of filters) {
    const pages = [];
    for await (const page of ledger.findings.pages(filter)) pages.push(page);
    expect(pages.flat()).toEqual(await ledger.findings.list(filter));
    expect(pages).not.toContainEqual([]);
  }
});
