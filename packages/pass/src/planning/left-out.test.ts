import { writeFileSync } from 'node:fs';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { forcePush } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { Workbench } from '../__fixtures__/workbench.js';
import { resolveForgetTarget } from '../forget.js';

/** A session of the shop that visits `folder`. The result of its last command there is logged back in the shop. */
function visit(bench, folder) {
  const shop = bench.session('moved', ['before'], { cwd: '/srv/shop' });
  const away = claudeLog({ sessionId: 'away', cwd: folder })
    .prompt('Read the hush-hush plan.')
    .midTurn('The hush-hush one.')
    .bash('cat hush-hush; cd /srv/shop', 'hush-hush output');
  const lines = `${away}`.trim().split('\n');
  for (const [index, line] of lines.entries())
    shop.line({ ...JSON.parse(line), sessionId: 'moved', ...(index === lines.length - 1 && { cwd: '/srv/shop' }) });
  return bench.save('moved', forcePush(shop, 'after'));
}

test.each([
  ['/srv/secret', '/srv/secret'],
  ['/srv/secret', '/srv/secret/deep'],
  ['secret', '/srv/secret/deep'],
])('with %s excluded, turns in %s are left out, and the omission is marked', async (excluded, folder) => {
  const bench = new Workbench();
  visit(bench, folder);
  const { calls } = await bench.pass({ excludeProjects: [excluded] });
  expect(JSON.stringify(calls) + bench.storeText()).not.toContain('hush-hush');
  expect(calls[0].user.match(/another project are omitted/g)).toHaveLength(1);
  expect(await bench.found()).toEqual(['after', 'before']);
});

test('so are turns in a forgotten project', async () => {
  const bench = new Workbench();
  visit(bench, '/srv/secret');
  bench.session('own', ['own'], { cwd: '/srv/secret' });
  await bench.ledger.forget(await resolveForgetTarget(bench.ledger, bench.redactor, { project: 'secret' }));
  expect(JSON.stringify((await bench.pass()).calls)).not.toContain('hush-hush');
  expect(await bench.found()).toEqual(['after', 'before']);
});

test('so is an edit of a file there from outside', async () => {
  const bench = new Workbench();
  bench.save('one', bench.session('one').edit('/srv/secret/plan.md', 'old', 'hush-hush').say('Done.'));
  const { calls } = await bench.pass({ excludeProjects: ['/srv/secret'] });
  expect(JSON.stringify(calls)).not.toMatch(/hush-hush|plan\.md/);
  expect(await bench.found()).toEqual(['one']);
});

test('a read that resumes inside the project knows where it is', async () => {
  const bench = new Workbench();
  const log = visit(bench, '/srv/secret');
  const text = `${log}`;
  writeFileSync(bench.scratch.logPath('moved'), text.slice(0, text.indexOf('{"type":"queue-operation"')));
  await bench.pass({ excludeProjects: ['secret'] });
  bench.save('moved', log);
  await bench.pass({ excludeProjects: ['secret'] });
  expect(JSON.stringify(bench.calls)).not.toContain('hush-hush');
  expect(await bench.found()).toEqual(['after', 'before']);
});

test('turns that were judged before the project was excluded are not sent again as context', async () => {
  const bench = new Workbench();
  const log = visit(bench, '/srv/secret');
  expect((await bench.pass()).calls[0].user).toContain('hush-hush');
  for (const branch of ['later', 'last']) {
    bench.save('moved', forcePush(log, branch));
    expect(JSON.stringify((await bench.pass({ excludeProjects: ['secret'] })).calls)).not.toContain('hush-hush');
  }
  expect(await bench.found()).toEqual(['after', 'before', 'last', 'later']);
});

test.each([
  ['café', '/srv/café'],
  ['/srv/café', '/srv/café'],
  ['/srv/café', '/srv/café/deep'],
])('%s leaves out %s, however either spells its accent', async (excluded, cwd) => {
  for (const [typed, stored] of [
    ['NFC', 'NFD'],
    ['NFD', 'NFC'],
  ]) {
    const bench = new Workbench();
    bench.session('kept');
    bench.session('accented', ['accented'], { cwd: cwd.normalize(stored) });
    await bench.pass({ excludeProjects: [excluded.normalize(typed)] });
    expect(await bench.found()).toEqual(['kept']);
    await bench.pass({ project: excluded.normalize(typed) });
    expect(await bench.found()).toEqual(['accented', 'kept']);
  }
});
