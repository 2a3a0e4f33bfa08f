import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { forcePush } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { Workbench } from '../__fixtures__/workbench.js';
import { allJudged } from './all-judged.js';

test.each([{ excludeProjects: ['client'] }, { project: 'app' }, { since: new Date('2026-11-01T12:00Z') }])(
  'a log that %o passes over is noted without its name, and judged once the filter goes',
  async (filters) => {
    const bench = new Workbench();
    const { storeFile } = bench.scratch;
    bench.session('kept');
    bench.session('hush-hush', ['late'], { cwd: '/srv/client' });
    await bench.pass(filters);
    expect(await bench.found()).toEqual(['kept']);
    expect(bench.storeText()).not.toMatch(/hush-hush|client/);
    expect(await allJudged(storeFile, [], filters)).toBe(true);
    expect((await bench.plan(filters)).passedOver).toBeUndefined();

    expect(await allJudged(storeFile, [])).toBe(false);
    await bench.pass();
    expect(await bench.found()).toEqual(['kept', 'late']);
    await bench.pass();
    expect(await bench.ledger.logs.passedOver()).toEqual({});
  },
);

test('a log that was too old is judged when it goes on', async () => {
  const bench = new Workbench();
  const since = new Date('2026-11-05');
  bench.session('resumed');
  await bench.pass({ since });
  bench.session('resumed', ['again'], { start: Date.UTC(2026, 10, 6) });
  expect(await allJudged(bench.scratch.storeFile, [], { since })).toBe(false);
  await bench.pass({ since });
  expect(await bench.found()).toEqual(['again']);
});

test('what an exclusion through a link left out stays out when the link leads elsewhere, until the config changes', async () => {
  const bench = new Workbench();
  const [first, second, link] = ['first', 'second', 'link'].map((name) => join(bench.scratch.home, name));
  for (const folder of [first, second]) mkdirSync(join(folder, 'app'), { recursive: true });
  symlinkSync(first, link, 'junction');
  bench.session('freed', ['freed'], { cwd: join(first, 'app') });
  await bench.pass({ excludeProjects: [link] });
  expect(await bench.found()).toEqual([]);
  rmSync(link);
  symlinkSync(second, link, 'junction');
  await bench.pass({ excludeProjects: [link], rejudge: true });
  expect(await bench.found()).toEqual([]);
  await bench.pass();
  expect(await bench.found()).toEqual(['freed']);
});

test('what a forgotten session gained stays out of a fork, though an idle pass had noted its log', async () => {
  const bench = new Workbench();
  const log = bench.session('private');
  await bench.ledger.forget({ kind: 'session', id: 'private' });
  bench.save('private', forcePush(log, 'hush-hush'));
  await bench.pass();
  expect(await allJudged(bench.scratch.storeFile, [])).toBe(true);
  bench.save('fork', log.fork('fork').prompt('Something else.'));
  const { calls } = await bench.pass();
  expect(calls[0].user).toContain('Something else.');
  expect(JSON.stringify(calls) + bench.storeText()).not.toContain('hush-hush');
});
