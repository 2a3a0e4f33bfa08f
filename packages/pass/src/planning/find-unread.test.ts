import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createRedactor } from '@touchstone/redact';
import { expect, test } from 'vitest';
import { Workbench } from '../__fixtures__/workbench.js';
import { findUnread } from './find-unread.js';

const selected = async ({ ledger, redactor }, selection) =>
  (await findUnread(ledger, redactor, selection)).logs.map(({ session }) => session);

test('selects by time and project, newest first', async () => {
  const bench = new Workbench();
  bench.session('z');
  bench.session('y', [], { cwd: '/srv/shop' });
  bench.session('x');
  expect(await selected(bench, {})).toEqual(['z', 'y', 'x']);
  expect(await selected(bench, { since: new Date('2026-11-01') })).toEqual(['z', 'y']);
  expect(await selected(bench, { project: 'Shop' })).toEqual(['y']);
});

test('an exclusion holds through a mask, a tilde or a link', async () => {
  const bench = new Workbench();
  const { home } = bench.scratch;
  bench.redactor = createRedactor({ patterns: [{ name: 'client', regex: 'acme|globex' }] });
  mkdirSync(join(home, 'work', 'acme'), { recursive: true });
  symlinkSync(join(home, 'work'), join(home, 'link'), 'junction');
  bench.session('excluded', [], { cwd: join(home, 'work', 'acme') });
  bench.session('kept', [], { cwd: join(home, 'workshop', 'globex') });
  for (const given of ['acme', '~/work', join(home, 'link')]) {
    expect(await selected(bench, { excludeProjects: [given] }), given).toEqual(['kept']);
  }
});

test('a file that is no log is passed over in a folder, and refused by name', async () => {
  const bench = new Workbench();
  const path = bench.scratch.write('.claude/projects/app/data.jsonl', '{"row":1}\n');
  expect((await bench.plan()).ignored).toHaveLength(1);
  await bench.pass();
  expect((await bench.plan()).ignored).toEqual([]);
  await expect(selected(bench, { paths: [path] })).rejects.toMatchObject({ fault: 'input' });
});
