import { spawnSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { groupBy, markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { cliPath } from '@touchstone/test-kit/scratch';
import { expect, it } from 'vitest';
import { scratchHome, world } from '../world.js';
import { listen } from './listen.js';

const MONITOR = ['monitor', '--no-open'];

it('follows a fix up in each project, until it is taken out by hand', async () => {
  const { scratch } = await world();
  const sessions = (project, start, troubled, clean) => {
    const cwd = join(scratch.write(`${project}/.git/config`, ''), '../..');
    for (let index = 0; index < troubled + clean; index++) {
      const options = { sessionId: `${project}-${start}-${index}`, cwd, start };
      const log = index < troubled ? troubledLog(options, 'main') : claudeLog(options).prompt('Hi').say('Hello');
      log.write(scratch.logPath(options.sessionId));
    }
  };
  sessions('alpha', '2020-01-01', 1, 5);
  sessions('beta', '2020-01-01', 5, 0);
  await scratch.json(['judge', '--yes']);
  const [{ id }] = (await scratch.json(['problems'])).problems;
  const now = () => Date.parse('2020-02-01');
  for (const project of ['alpha', 'beta'])
    await scratch.json(['fix', id, '--project', project, '--apply', '--yes'], { now });
  sessions('alpha', '2020-03-01', 6, 0);
  sessions('beta', '2020-03-01', 0, 5);
  await scratch.json(['judge', '--yes']);

  const page = await listen(scratch, MONITOR);
  const verdicts = async (query) =>
    (await page.json('problems', query)).problems[0].fixes
      .map(({ project, follow_up, taken_out }) => `${project} ${taken_out ? 'taken out' : follow_up.verdict}`)
      .sort();
  expect(await verdicts()).toEqual(['alpha worse', 'beta better']);

  const beta = (await page.json('counts')).by_project.find(({ name }) => name === 'beta').id;
  expect(await verdicts(`project=${beta}`)).toEqual(['beta better']);
  expect(await page.json('problem', `id=${id}&project=${beta}`)).toMatchObject({ incidents: 5, trend: { judged: 10 } });
  expect(await page.json('counts', `project=${beta}`)).toMatchObject({ total: 5, by_day: [{ count: 5 }] });

  const report = async (...flags) => (await scratch.run(['report', '--format', 'markdown', ...flags])).stdout;
  const [, command] = /`touchstone (fix [^`]+)`/.exec(await report('--project', 'beta'));
  const pasted = await scratch.json(command.split(' '), { cwd: join(scratch.home, 'alpha') });
  expect(pasted.project.name).toBe('beta');
  const { caught, missed, otherMatches } = pasted.backtest;
  expect(await page.json('fix', `id=${id}&project=${beta}`)).toMatchObject({
    summary: pasted.summary,
    backtest: { caught, missed, otherMatches },
  });

  await page.shows({ total: 12 });
  const { revision } = page.heard.state;
  rmSync(join(scratch.home, 'beta', '.claude'), { recursive: true });
  await page.shows({ revision: revision + 1 });
  expect(await verdicts()).toEqual(['alpha worse', 'beta taken out']);
  expect((await scratch.json(command.split(' '))).notes.join()).toContain('taken out');
  const text = await report('--project', 'beta');
  expect(text).toMatch(/Suggested fix.*\*\*Taken out\.\*\*/s);
  expect(text).not.toMatch(/Better|Fix applied|1 shown to help/);

  const { followUp } = await scratch.json(['fix', id, '--user', '--apply', '--yes']);
  expect((await page.json('problem', `id=${id}`)).fixes.at(-1)).toMatchObject({
    follow_up: followUp,
    taken_out: false,
  });
});

it('reaches every one of 234 problems, by any id that it has had, and corrects them', async () => {
  const { scratch } = await world((request) =>
    request.stage === 'habits'
      ? groupBy(request.user, (text) => /Force-pushed \w+/.exec(text)[0])
      : markerJudge(request),
  );
  const session = (sessionId, start, ...branches) =>
    troubledLog({ sessionId, start }, ...branches).write(scratch.logPath(sessionId));
  for (let row = 0; row < 26; row++) {
    const branches = Array.from({ length: 9 }, (_, column) => `b${row}x${column}`);
    session(`s${row}`, '2025-03-01T20:00:00Z', ...branches);
  }
  await scratch.json(['judge', '--yes']);
  const page = await listen(scratch, MONITOR);
  const open = (id) => page.json('problem', `id=${id}`);

  const [first, rest] = [await page.json('problems'), await page.json('problems', 'offset=200')];
  const ids = [...first.problems, ...rest.problems].map(({ id }) => id);
  expect(ids).toEqual((await scratch.json(['problems', '--limit', '300'])).problems.map(({ id }) => id));
  expect(ids).toHaveLength(234);
  const { id, title, findings } = await open(ids.at(-1));

  const days = async (zone) => (await page.json('counts', `zone=${zone}`)).by_day.map(({ day }) => day);
  expect([await days('Asia/Tokyo'), await days('America/Lima')]).toEqual([['2025-03-02'], ['2025-03-01']]);
  expect((await page.json('rows', 'day=2025-03-02&zone=Asia/Tokyo')).matched).toBe(234);
  expect((await page.get('counts', 'zone=Nowhere')).status).toBe(400);

  session('older', '2024-01-01', title.split(' ')[1]);
  await scratch.json(['judge', '--yes']);
  const oldest = (await open(id)).findings[1].id;
  await page.post('mark', { ids: [oldest], mark: 'dismissed' });
  expect(await open(id)).toMatchObject({ id, incidents: 1 });
  await page.post('mark', { ids: [findings[0].id], mark: 'dismissed' });
  expect(await open(id)).toMatchObject({ id, incidents: 0, findings: [{ mark: 'dismissed' }, { mark: 'dismissed' }] });
  await page.post('mark', { ids: [oldest, findings[0].id], mark: null });

  await page.post('merge', { ids: [ids[0], id] });
  await page.post('rename', { id, title: 'One habit' });
  expect(await open(id)).toMatchObject({ id: ids[0], title: 'One habit', incidents: 3 });
  await page.post('move', { finding: oldest, to: ids[1] });
  expect(await open(oldest)).toMatchObject({ id: ids[1], incidents: 2 });

  const refusals = [
    ['mark', { ids: [oldest], mark: 'fine' }],
    ['rename', { id, title: ' ' }],
    ['merge'],
    ['fix', { id }],
  ];
  const statuses = await Promise.all(refusals.map(async (write) => (await page.post(...write)).status));
  expect(statuses).toEqual([400, 400, 400, 405]);

  const readOnly = await listen(scratch, [...MONITOR, '--read-only']);
  expect((await readOnly.post('mark', { ids: [oldest], mark: 'dismissed' })).status).toBe(405);
  await readOnly.shows({ dismissed: 0 });
  expect([page.heard.state.writable, readOnly.heard.state.writable]).toEqual([true, undefined]);
});

it.skipIf(process.platform === 'win32')(
  "gives commands that reach the demo's store, and writes only there",
  async () => {
    const scratch = scratchHome();
    scratch.env.TMPDIR = scratch.home;
    const started = await listen(scratch, ['demo', '--web', '--no-open']);
    await started.shows({ program: expect.any(String) });
    const [{ id, fix_project, backtest }] = (await started.json('problems')).problems;
    expect((await started.post('rename', { id, title: 'Renamed in the demo' })).status).toBe(200);

    chmodSync(scratch.write('bin/touchstone', `#!/bin/sh\nexec "${process.execPath}" "${cliPath}" "$@"\n`), 0o755);
    const env = { ...scratch.env, PATH: join(scratch.home, 'bin') + delimiter + scratch.env.PATH };
    const command = `${started.heard.state.program} fix ${id} --project ${fix_project} --json`;
    const { stdout } = spawnSync('sh', ['-c', command], { env, encoding: 'utf8' });
    expect(JSON.parse(stdout)).toMatchObject({ problem: id, title: 'Renamed in the demo', backtest });
  },
);
