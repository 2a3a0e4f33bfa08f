import { mkdirSync, renameSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { world } from './world.js';

const DAY_MS = 86_400_000;
const calmLog = (sessionId, cwd = '/srv/app') =>
  claudeLog({ sessionId, cwd }).prompt(`Tidy ${sessionId}.`).say('Done.');
const checkOf = async (scratch, name) =>
  JSON.parse((await scratch.run(['doctor', '--json'])).stdout).checks.find((check) => check.name === name);

test('status and doctor warn of unjudged logs that Claude Code is about to delete', async () => {
  const { scratch, server } = await world(markerJudge, { exclude_projects: ['secret'] });
  const now = Date.now();
  const aged = (id, days, { cwd, path = scratch.logPath(id) } = {}) => {
    calmLog(id, cwd).write(path);
    utimesSync(path, new Date(now - days * DAY_MS), new Date(now - days * DAY_MS));
  };
  aged('judged', 29);
  await scratch.json(['judge', '--yes']);
  aged('first', 27);
  aged('second', 24);
  aged('young', 22);
  aged('excluded', 29, { cwd: '/srv/secret' });
  aged('kept', 90, { path: join(scratch.home, 'kept', 'kept.jsonl') });

  const { cleanUp } = await scratch.json(['status', '~/.claude/projects', '~/kept']);
  expect(cleanUp).toMatchObject({ logs: 2, periodDays: 30, firstAt: expect.closeTo(now + 3 * DAY_MS, -1) });
  expect(cleanUp.message).toMatch(/2 unjudged logs.*first on \d{4}-.*`touchstone judge`.*cleanupPeriodDays/);
  expect((await scratch.run(['status'])).stdout).toContain(cleanUp.message);
  expect(await checkOf(scratch, 'cleanup')).toMatchObject({ status: 'note', message: cleanUp.message });

  scratch.write('.claude/settings.json', '{"cleanupPeriodDays": 365}');
  expect((await scratch.json(['status'])).cleanUp).toBeNull();
  scratch.configure(server.url, { model: 'claude-haiku-4-5' });
  expect((await checkOf(scratch, 'prices')).message).toMatch(/table of \d{4}-\d\d-\d\d, which is [\d,]+ days? old/);
});

test('a moved log counts once, before and after the next pass', async () => {
  const { scratch } = await world();
  const [from, to] = [scratch.logPath('a'), scratch.logPath('a', 'renamed')];
  const log = calmLog('a');
  log.write(from);
  await scratch.json(['judge', '--yes']);
  const { size } = statSync(from);
  mkdirSync(dirname(to));
  renameSync(from, to);
  const once = { sessions: { judged: 1, unread: 0 }, readBytes: size, unreadBytes: 0 };
  expect(await scratch.json(['status'])).toMatchObject(once);
  expect((await scratch.json(['report'])).coverage).toMatchObject({ judged: 1, partlyJudged: 0, unreadBytes: 0 });
  await scratch.json(['judge', '--yes']);
  expect(await scratch.json(['status'])).toMatchObject(once);
  log.prompt('More.').say('Done.').write(to);
  expect(await scratch.json(['status'])).toMatchObject({ readBytes: size, unreadBytes: statSync(to).size - size });
});

test('nothing claims full coverage beside a log that cannot be read', async () => {
  const { scratch } = await world();
  calmLog('a').write(scratch.logPath('a'));
  await scratch.json(['judge', '--yes']);
  scratch.write('.claude/projects/ledgerd/b.jsonl.zst', 'no archive');
  const named = /projects.ledgerd/;
  expect((await scratch.run(['status'])).stdout).toMatch(/Unread +unknown.*\nUnreadable .*ledgerd/);
  expect(await checkOf(scratch, 'logs')).toMatchObject({ status: 'fail', message: expect.stringMatching(named) });
  for (const format of ['html', 'md']) {
    const { stdout } = await scratch.run(['report', '--format', format]);
    expect(stdout).toMatch(named);
    expect(stdout).not.toMatch(/\(100%\)|Nothing is unread|No problem was found/);
  }
  const ofProject = await scratch.json(['report', '--project', 'app']);
  expect(ofProject.coverage).toMatchObject({ judged: 1, unreadable: 1 });
  expect(JSON.stringify(ofProject)).not.toContain('ledgerd');
});

test('automated sessions, and those with no instruction file, are counted apart', async () => {
  const { scratch } = await world();
  const byProgram = (id, log) =>
    scratch.write(
      `.claude/projects/app/${id}.jsonl`,
      `${log}`.replaceAll('"origin":{"kind":"human"},"promptSource":"typed"', '"entrypoint":"sdk-cli"'),
    );
  calmLog('ruled')
    .instructions('/srv/app/CLAUDE.md', 'Be brief.')
    .prompt('Go on.')
    .say('Done.')
    .write(scratch.logPath('ruled'));
  byProgram('script', troubledLog({ sessionId: 'script', cwd: '/srv/app' }, 'main'));
  await scratch.json(['judge', '--yes']);
  byProgram('later', calmLog('later'));

  const apart = { automated: { judged: 1, unread: 1 }, withoutInstructions: 1 };
  expect(await scratch.json(['status'])).toMatchObject({ sessions: { judged: 2, unread: 1 }, ...apart });
  expect((await scratch.json(['report'])).coverage).toMatchObject(apart);
  expect((await scratch.run(['status'])).stdout).toMatch(
    /2 sessions \(1 automated\).*\n +1 session without any instruction/,
  );
  for (const format of ['html', 'md']) {
    const { stdout } = await scratch.run(['report', '--format', format]);
    expect(stdout).toMatch(/A program ran 1 of the judged sessions.*1 session was judged without any instruction/s);
  }
});
