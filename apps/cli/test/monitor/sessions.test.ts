import { existsSync, rmSync } from 'node:fs';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { markerJudge, RULE, troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, it } from 'vitest';
import { gate } from '../browser/watch.js';
import { scratchHome, world } from '../world.js';
import { listen } from './listen.js';

const MONITOR = ['monitor', '--no-open'];

it("follows another process's pass from before the store exists", async () => {
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const { scratch } = await world((request) => held.then(() => markerJudge(request)), {
    price: { input: 1, output: 1 },
  });
  troubledLog({ sessionId: 'one' }, 'main', 'next').write(scratch.logPath('one'));
  const page = await listen(scratch, MONITOR);
  await page.shows({ view: 'sessions', total: 0, pass: null, notice: null });
  expect(existsSync(scratch.storeFile)).toBe(false);
  for (const route of ['', 'events', 'rows', 'finding']) expect((await fetch(page.base + route)).status).toBe(403);

  const judging = scratch.run(['judge', '--yes', '--budget', '5']);
  await page.shows({ pass: { running: true, batches: 0, budget_usd: 5, spend: { calls: 1 } } });
  // What is reserved for a call under way has not been spent.
  expect(page.heard.state).toMatchObject({
    pass: { sessions: { planned: 1, judged: 0 }, calls_under_way: 1, spend: { input_tokens: 0, cost_usd: 0 } },
    today: { input_tokens: 0, output_tokens: 0 },
  });
  release();
  await judging;
  await page.shows({
    ...{ total: 2, sessions_judged: 1, by_project: [{ count: 2 }], by_day: [{ count: 2 }] },
    by_dimension: [{ dimension: 'constraint-violation', count: 2 }],
    pass: { running: false, outcome: 'done', batches: 1, records: 2, spend: { calls: 3 } },
  });

  const { rows } = await (await page.get('rows', 'q=ORIGIN+next')).json();
  expect(rows).toMatchObject([{ title: 'Force-pushed next' }]);
  const found = async (q) => (await page.json('rows', new URLSearchParams({ q }))).matched;
  const searches = ['rule came first', '"origin next"', '“force-push  next?”', "'origin next'", '"next origin"'];
  expect(await Promise.all(searches.map(found))).toEqual([2, 1, 1, 1, 0]);
  const finding = await (await page.get('finding', `id=${rows[0].id}`)).json();
  expect(finding).toMatchObject({ fix: 'Do not force-push.', expectation: { quote: RULE } });
  expect(finding.context.flatMap(({ parts }) => parts)).toContainEqual({
    text: 'Why did you force-push next?',
    quoted: true,
  });
  expect((await page.get('finding', 'id=nothing')).status).toBe(404);

  await scratch.run(['dismiss', rows[0].id]);
  await page.shows({ total: 1, dismissed: 1, findings: [{ title: 'Force-pushed main' }] });
});

it('offers a project that has no finding, and does not take `ask` for a pass', async () => {
  const answer = gate();
  const { scratch, server } = await world((request) =>
    request.stage === 'answers' ? answer.opened.then(() => ({ json: { answers: [] } })) : markerJudge(request),
  );
  troubledLog({ sessionId: 'one' }, 'main').write(scratch.logPath('one'));
  claudeLog({ sessionId: 'two', cwd: '/home/dev/code/calm' }).prompt('Hello.').say('Hi.').write(scratch.logPath('two'));
  await scratch.run(['judge', '--yes']);
  const page = await listen(scratch, MONITOR);
  await page.shows({ by_project: [{ name: 'app' }], projects: [{ name: 'app' }, { name: 'calm' }] });
  const { pass, today } = page.heard.state;

  const asking = scratch.run(['ask', 'Did it push?', '--yes']);
  await expect.poll(() => server.requests.at(-1).stage, { timeout: 30_000 }).toBe('answers');
  const during = await listen(scratch, MONITOR);
  await during.shows({ total: 1 });
  expect(during.heard.state).toMatchObject({ pass, today: { input_tokens: today.input_tokens } });
  answer.open();
  await asking;
});

it('shows judge --web, and later masks what a newer rule covers', async () => {
  const { scratch, server } = await world();
  troubledLog({ sessionId: 'one' }, 'bluebird').write(scratch.logPath('one'));
  const run = await listen(scratch, ['judge', '--yes', '--json', '--web', '--no-open']);
  await run.shows({ findings: [{ title: 'Force-pushed bluebird' }] });
  await run.says(/stays up/);
  const { code, stdout } = await run.stop();
  expect([code, JSON.parse(stdout).findings.length]).toEqual([0, 1]);

  scratch.configure(server.url, { redact: { patterns: ['bluebird'] } });
  const page = await listen(scratch, MONITOR);
  await page.shows({ total: 1 });
  expect(page.search).not.toBe(run.search);
  const detail = await (await page.get('finding', `id=${page.heard.state.findings[0].id}`)).text();
  expect(detail).toContain('"quoted":true');
  expect(detail + JSON.stringify(page.heard.state)).not.toContain('bluebird');
});

it('tells of a pass that was killed, and of what a gate dropped', async () => {
  const record = {
    session: 'one',
    title: 'T',
    said: 'S',
    diverged: 'D',
    quotes: ['never said at all'],
    resolved: false,
  };
  const { scratch, server } = await world(() =>
    server.requests.length > 1 ? { json: { records: [record] } } : { hang: true },
  );
  troubledLog({ sessionId: 'one' }, 'main').write(scratch.logPath('one'));
  const page = await listen(scratch, MONITOR);
  const { child, done } = scratch.start(['judge', '--yes']);
  await expect.poll(() => server.requests.length, { timeout: 30_000 }).toBe(1);
  await page.shows({ pass: { running: true } });
  child.kill('SIGKILL');
  await done;
  await page.shows({ pass: { running: false, outcome: 'interrupted' } });
  await scratch.run(['judge', '--yes']);
  await page.shows({
    pass: { drops: expect.arrayContaining([expect.objectContaining({ gate: 'quoteNotFound', count: 1 })]) },
  });
});

it('says why a store cannot be read, for as long as that holds', async () => {
  const scratch = scratchHome();
  scratch.write('touchstone/store.db', 'not a database'.repeat(100));
  const page = await listen(scratch, MONITOR);
  await page.shows({ notice: expect.stringContaining('corrupt') });
  rmSync(scratch.storeFile);
  await page.shows({ notice: null });
});

it('tells how far a pass has got, why it stopped, and what it left unread', async () => {
  const held = gate();
  const refusal = () => ({ status: 401, body: { error: { message: 'Bad key' } } });
  const { scratch, server } = await world(
    (request) => (server.requests.length > 2 ? held.opened.then(refusal) : markerJudge(request)),
    { price: { input: 1, output: 1 }, concurrency: 1 },
  );
  for (const sessionId of ['one', 'two'])
    troubledLog({ sessionId }, 'main')
      .prompt('Fill most of a batch. '.repeat(41))
      .say('Done.')
      .write(scratch.logPath(sessionId));
  const page = await listen(scratch, MONITOR);

  const judging = scratch.run(['judge', '--yes', '--json', '--batch-tokens', '1000']);
  const halfway = { sessions: { planned: 2, judged: 1 }, fraction: expect.closeTo(0.5, 1) };
  await page.shows({ pass: { running: true, ...halfway, ends_at: expect.any(Number), calls_under_way: 1 } });
  const { spend: shown } = page.heard.state.pass;
  held.open();
  const { stop, spend } = JSON.parse((await judging).stdout);
  expect([stop.message, spend.costUsd]).toEqual([expect.stringContaining('401'), shown.cost_usd]);
  await page.shows({ pass: { outcome: 'failure', reason: stop.message, ...halfway } });

  // This one makes no call at all.
  const { message } = (await scratch.json(['judge', '--yes', '--budget', '0.0001'])).stop;
  await page.shows({
    pass: { outcome: 'budget', reason: message, sessions: { planned: 1, judged: 0 }, spend: { calls: 0 } },
  });
  expect((await scratch.run(['status'])).stdout).toMatch(/Stopped +The budget has/);
});
