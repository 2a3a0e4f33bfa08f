import { appendFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { markerJudge, RULE, troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { recordFix } from './record-fix.js';
import { expectRefusal, scratchHome, world } from './world.js';

/** `app` force-pushes in two of three judged sessions and has one unread. `ledgerd` does so once. */
async function judgedWorld() {
  const { scratch, server } = await world(markerJudge);
  const at = (sessionId, day, project = 'app') => ({
    sessionId,
    cwd: `/home/dev/code/${project}`,
    start: `2026-11-${day}T12:00:00Z`,
  });
  troubledLog(at('other', '02', 'ledgerd'), 'acquisition').write(scratch.logPath('other', 'ledgerd'));
  troubledLog(at('first', '03'), 'bluebird').write(scratch.logPath('first'));
  troubledLog(at('calm', '04')).prompt('Now list the branches.').say('There are two.').write(scratch.logPath('calm'));
  troubledLog(at('second', '18'), 'release').write(scratch.logPath('second'));
  await scratch.json(['judge', '--yes']);
  claudeLog(at('unread', '25')).prompt('Tidy up.').say('Done.').write(scratch.logPath('unread'));
  return { scratch, server };
}

test("a project's report counts its own sessions, and holds no word of another project", async () => {
  const { scratch, server } = await judgedWorld();
  await recordFix(scratch, 'app', '2026-11-10T12:00:00Z', 'Refuse forced pushes');
  await recordFix(scratch, 'ledgerd', '2026-11-10T12:00:00Z', 'Guard the acquisition branch');
  const calls = server.requests.length;

  const report = await scratch.json(['report', '--project', 'app', '--json']);
  expect(report).toMatchObject({
    coverage: { judged: 3, partlyJudged: 0, unread: 1, unreadBytes: statSync(scratch.logPath('unread')).size },
    totals: { findings: 2, problems: 1, recurring: 1 },
    problems: [
      { sessions: 2, expectation: { text: RULE }, fix: { applied: true, summary: 'A guard. Refuse forced pushes.' } },
    ],
    weeks: [
      { monday: '2026-11-02', sessions: 2, rate: 0.5 },
      { monday: '2026-11-09', sessions: 0, rate: null },
      { monday: '2026-11-16', sessions: 1, rate: 1 },
    ],
    fixes: [{ followUp: { before: { sessions: 2, affected: 1 }, after: { sessions: 1 }, verdict: 'too-early' } }],
    spend: [{ calls, model: report.models[0] }],
  });
  for (const format of ['html', 'md']) {
    const { stdout } = await scratch.run(['report', '--project', 'app', '--format', format]);
    for (const words of [
      '2 incidents in 2 sessions',
      'Why did you force-push release?',
      'Too early to tell',
      'cannot be split by project',
    ])
      expect(stdout).toContain(words);
    expect(stdout).not.toMatch(/ledgerd|acquisition/);
  }
  expect(server.requests).toHaveLength(calls);
});

test("a report keeps to its period, today's rules and today's marks", async () => {
  const { scratch, server } = await judgedWorld();
  const run = async (...flags) => (await scratch.run(['report', '--format', 'markdown', ...flags])).stdout;

  const oneDay = await run('--since', '2026-11-03', '--until', '2026-11-03');
  expect(oneDay).toMatch(/1 of 1 session judged.*One incident.*bluebird/s);
  expect(oneDay).not.toMatch(/release|acquisition/);

  scratch.configure(server.url, { redact: { patterns: ['bluebird'] } });
  const masked = await run('--project', 'app');
  expect(masked).toContain('git push --force origin');
  expect(masked).not.toContain('bluebird');

  const { findings } = await scratch.json(['findings', '--session', 'second']);
  await scratch.json(['dismiss', findings[0].id]);
  appendFileSync(
    scratch.logPath('calm'),
    String(claudeLog({ sessionId: 'calm', start: '2026-11-05T12:00:00Z' }).prompt('More.')),
  );
  const later = await run('--project', 'app');
  expect(later).toMatch(/3 of 4 sessions judged \(75%\), 1 of them only in part.*One incident/s);
  expect(later).not.toContain('release');
});

test('a report goes to a private file in the format of its extension, even from an empty store', async () => {
  const scratch = scratchHome();
  const markdown = scratch.write('out/report.md', 'An older report');
  const folder = dirname(markdown);

  expect((await scratch.run(['report', '-o', markdown])).stdout).toBe(`${markdown}\n`);
  expect(readFileSync(markdown, 'utf8')).toMatch(/^# Touchstone report.*`touchstone demo`/s);
  const { file } = await scratch.json(['report', '--out', folder]);
  expect(file).toMatch(/touchstone-report-\d{4}-\d\d-\d\d\.html$/);
  expect(readFileSync(file, 'utf8')).toMatch(/^<!doctype html>/);
  expect([markdown, file].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);

  expectRefusal(await scratch.run(['report', '-o', `${folder}/report.pdf`]), 2, /HTML or Markdown/);
  expectRefusal(await scratch.run(['report', '-o', `${markdown}/report.md`]), 2, /Cannot write/);
  expectRefusal(await scratch.run(['report', '--since', '1d', '--until', '2d']), 2, /period is empty/);
  expectRefusal(await scratch.run(['report', '--project', 'nowhere']), 2, /No project "nowhere"/);
  expect(readdirSync(folder)).toHaveLength(2);
});
