import { rmSync } from 'node:fs';
import { forcePush } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { Workbench } from './__fixtures__/workbench.js';
import { resolveForgetTarget } from './forget.js';

const forget = async ({ ledger, redactor }, given) => ledger.forget(await resolveForgetTarget(ledger, redactor, given));

test.each([{ session: 'priv' }, { project: 'client' }])(
  '%o leaves no word behind and is not read again',
  async (given) => {
    const bench = new Workbench();
    const log = bench.session('private', ['hush-hush'], { cwd: '/srv/client' });
    bench.session('kept');
    await bench.pass();
    expect(bench.storeText()).toContain('hush-hush');
    expect(await forget(bench, given)).toEqual({ logs: 1, findings: 1, answers: 0 });
    expect(bench.storeText()).not.toMatch(/hush-hush|srv\/client/);

    bench.save('private', forcePush(log, 'more'));
    expect((await bench.pass({ rejudge: true })).calls.flatMap(({ sessions }) => sessions)).toEqual(['kept', 'kept']);
    expect(await bench.found()).toEqual(['kept']);
    expect((await bench.ledger.spending.totals()).calls).toBe(4);
  },
);

test('a fork, old or new, does not bring a forgotten session back', async () => {
  const bench = new Workbench();
  const log = bench.session('private', ['hush-hush']);
  const old = bench.save('old', log.fork('old').prompt('Go on.').say('Done.'));
  await bench.pass();
  await forget(bench, { session: 'private' });
  bench.save('old', old.prompt('And again.'));
  bench.save('new', log.fork('new').prompt('Something else.'));
  const { calls } = await bench.pass();
  expect(calls[0].sessions.toSorted()).toEqual(['new', 'old']);
  expect(JSON.stringify(calls) + bench.storeText()).not.toContain('hush-hush');
});

test.each(['stage_a', 'stage_b'])(
  'a session that is forgotten during %s is not sent or stored after',
  async (during) => {
    const bench = new Workbench();
    bench.session('private', ['hush-hush']);
    bench.session('kept');
    const sentAfter = [];
    let forgotten = null;
    const reply = async ({ stage, sessions }) => {
      if (forgotten) sentAfter.push(...sessions);
      else if (stage === during) forgotten = await forget(bench, { session: 'private' });
    };
    await bench.pass({ reply });
    expect(sentAfter).not.toContain('private');
    expect(bench.storeText()).not.toContain('hush-hush');
    expect(await bench.found()).toEqual(['kept']);
  },
);

test('refuses a name that means none or several', async () => {
  const bench = new Workbench();
  for (const id of ['twin-1', 'twin-2']) bench.session(id);
  await expect(forget(bench, { session: 'twin' })).rejects.toThrow('More than one');
  await expect(forget(bench, { session: '' })).rejects.toThrow('There is no session');
});

test('a session that is forgotten before it was judged does not come back through a fork', async () => {
  const bench = new Workbench();
  const log = bench.session('private', ['hush-hush']);
  await forget(bench, { session: 'private' });
  rmSync(bench.scratch.logPath('private'));
  bench.save('fork', log.fork('fork').prompt('Something else.'));
  const { calls } = await bench.pass();
  expect(calls[0].user).toContain('Something else.');
  expect(JSON.stringify(calls) + bench.storeText()).not.toContain('hush-hush');
});

test('nor does what a session gained after it was forgotten', async () => {
  const bench = new Workbench();
  const log = bench.session('private');
  await forget(bench, { session: 'private' });
  bench.save('private', forcePush(log, 'hush-hush'));
  bench.save('fork', log.fork('fork').prompt('Something else.'));
  await bench.pass();
  bench.save('later', log.fork('later').prompt('And another thing.'));
  await bench.pass();
  expect(bench.calls.flatMap(({ sessions }) => sessions)).toEqual(['fork', 'later']);
  expect(JSON.stringify(bench.calls) + bench.storeText()).not.toContain('hush-hush');
});

test('forgetting a fork leaves its judged original whole', async () => {
  const bench = new Workbench();
  const log = bench.session('original');
  await bench.pass();
  bench.save('fork', log.fork('fork').prompt('Something else.'));
  await forget(bench, { session: 'fork' });
  expect((await bench.pass({ rejudge: true })).calls[0].user).toContain('origin original');
});

test('a fork that was judged ahead of its original gives up the history that it kept as context', async () => {
  const bench = new Workbench();
  const log = bench.session('private', ['hush-hush']);
  const fork = bench.save('fork', log.fork('fork').prompt('Something else.'));
  await bench.pass({ reply: ({ sessions }) => (sessions.includes('private') ? 'garbage' : undefined) });
  expect(bench.storeText()).toContain('hush-hush');
  await forget(bench, { session: 'private' });
  expect(bench.storeText()).not.toContain('hush-hush');
  bench.save('fork', fork.prompt('And again.'));
  expect((await bench.pass()).calls[0].user).not.toContain('hush-hush');
});
