import { appendFileSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { judgementRow, samplePack, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { expect, it, onTestFinished, vi } from 'vitest';
import { expectRefusal, scratchHome, world } from '../world.js';
import { listen } from './listen.js';

function steadyJudge({ stage }) {
  const rating = { rationale: 'Fine.', score: 4 };
  if (stage === 'verdict') return { json: { ...rating, red_flag: false } };
  return { json: Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((number) => [`Q${number}`, rating])) };
}

const JUDGE = ['judge', '--bundle', 'run', '--yes'];
const MONITOR = ['monitor', '--no-open'];
const JUDGED = { view: 'judge', total: 4, done: 4, finished: true, masters: [{ pct: 80, recommendation: 'yes' }] };

it('shows judge --bundle, and changes neither its output nor its files', async () => {
  const { scratch } = await world(steadyJudge);
  const folder = writeBundle(join(scratch.home, 'run'));
  const files = () => ['judgements.jsonl', 'scores.csv', 'result.json'].map((name) => readFileSync(join(folder, name)));
  const plain = await scratch.run(JUDGE);
  const expected = files();
  rmSync(folder, { recursive: true });
  writeBundle(folder);

  const page = await listen(scratch, [...JUDGE, '--web', '--no-open']);
  await page.says(/stays up until Ctrl-C/);
  await page.shows(JUDGED);
  expect(files()).toEqual(expected);
  const { port } = new URL(page.base);
  expectRefusal(await scratch.run([...MONITOR, '--port', port]), 1, /already in use.*--port/);
  expectRefusal(await scratch.run([...JUDGE, '--web', '--port', port]), 0, /without the monitor.*already in use/);
  expect(await page.stop()).toMatchObject({ code: 0, stdout: plain.stdout });
});

it('ends at one Ctrl-C during the run, and tells the page', async () => {
  const { scratch, server } = await world(() => ({ hang: true }));
  writeBundle(join(scratch.home, 'run'));
  const page = await listen(scratch, [...JUDGE, '--web', '--no-open']);
  await vi.waitUntil(() => server.requests.length > 0, 30_000);
  expect((await page.stop()).code).toBe(130);
  await page.shows({ finished: true, total: 4, done: 0 });
});

it('shows eval with its load, and the same bundle later from its rows', async () => {
  const { scratch, server } = await world(({ user }) => (user.includes('C4') ? { status: 500 } : { text: 'Yes.' }));
  scratch.write('pack.yaml', JSON.stringify(samplePack()));
  scratch.write('eval.yaml', `endpoint: { base_url: "${server.url}" }\nmax_retries: 0\nmodels: [{ id: alpha }]\n`);
  const page = await listen(scratch, 'eval --pack pack.yaml -c eval.yaml --run-dir run --web --no-open'.split(' '));
  const ended = { view: 'eval', total: 4, ok: 3, failed: 1, finished: true };
  await page.shows({ ...ended, preflight: [{ status: 'ok' }] });
  await vi.waitUntil(() => page.heard.load?.history.length > 0, 30_000);
  await page.says(/stays up/);
  expect((await page.stop()).code).toBe(1);
  rmSync(join(scratch.home, 'run', 'events.jsonl'));
  await (await listen(scratch, [...MONITOR, '--bundle', 'run'])).shows({ ...ended, cells: page.heard.state.cells });
});

it('follows the rows of a bundle whose event file is stale, even once its pack has gone', async () => {
  const { scratch } = await world(steadyJudge);
  const stale = scratch.write('run/judge_events.jsonl', '{"ts":1,"type":"judge_start","total":99}\n');
  utimesSync(stale, 1, 1);
  const folder = writeBundle(join(scratch.home, 'run'), { judgements: [judgementRow('A1', 4)] });
  const before = readdirSync(folder);
  const page = await listen(scratch, [...MONITOR, '--bundle', 'run']);
  await page.shows({ view: 'judge', total: 4, done: 1, finished: false });
  expect(readdirSync(folder)).toEqual(before);
  await scratch.run(JUDGE);
  await page.shows(JUDGED);
  expect(await page.stop()).toMatchObject({ code: 0, stdout: `${page.base}\n` });

  rmSync(join(folder, 'packs'), { recursive: true });
  const packless = await listen(scratch, [...MONITOR, '--bundle', 'run']);
  await packless.shows({ ...JUDGED, masters: [], notice: expect.stringContaining('--pack') });
});

it.each([
  ['--events', 'later/judge_events.jsonl'],
  ['--bundle', 'later'],
])('waits for an event file alone, given %s', async (...flags) => {
  const scratch = scratchHome();
  const page = await listen(scratch, [...MONITOR, ...flags]);
  await page.says(/later\S* does not exist yet/);
  await page.shows({ total: 0 });
  const path = scratch.write('later/judge_events.jsonl', '{"ts":1,"type":"judge_start","total":7}\n{"ts":2,"ty');
  await page.shows({ view: 'judge', total: 7, finished: false });
  scratch.write('later/resources.jsonl', '{"ts":1,"sys_used_mb":5}\n');
  appendFileSync(path, 'pe":"judge_done"}\n');
  await page.shows({ finished: true });
  expect(page.heard.load).toBeUndefined();
  expect((await page.get('rows', 'limit=many')).status).toBe(400);
});

it.each([
  [['--view', 'judge'], /add --bundle or --events/],
  [['--view', 'sessions', '--bundle', '.'], /remove --bundle/],
  [['--events', '.'], /is not a file/],
  [['--port', '70000'], /up to 65535/],
])('refuses %j', async (flags, says) => {
  expectRefusal(await scratchHome().run([...MONITOR, ...flags]), 2, says);
});

it.each([
  [
    'eval',
    ['eval', '--pack', 'pack.yaml', '-c', 'eval.yaml', '--run-dir', 'run'],
    { running: [], cells: [{ ok: true }] },
  ],
  ['judge', [...JUDGE, '--concurrency', '1'], {}],
])('shows a killed %s as stopped early, also under its own path', async (view, command, more) => {
  const { scratch, server } = await world((request) =>
    request.user.includes('A2') ? { hang: true } : steadyJudge(request),
  );
  scratch.write('pack.yaml', JSON.stringify(samplePack()));
  scratch.write('eval.yaml', `endpoint: { base_url: "${server.url}" }\nmodels: [{ id: alpha }]\n`);
  if (view === 'judge') writeBundle(join(scratch.home, 'run'));
  const run = scratch.start([...command, '--emit-events']);
  onTestFinished(() => void run.child.kill('SIGKILL'));
  const page = await listen(scratch, [...MONITOR, '--bundle', 'run', '--view', view]);
  await page.shows({ state: 'running', done: 1 });
  run.child.kill('SIGKILL');
  await page.shows({
    state: 'stopped',
    finished: true,
    done: 1,
    total: 4,
    next: [expect.stringContaining(view)],
    ...more,
  });
  expect(await (await page.get(`${view}/rows`)).json()).toMatchObject({ matched: 1 });
});
