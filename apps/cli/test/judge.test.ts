import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { claudeEnvironment, claudePath } from '@touchstone/test-kit/claude-cli';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { forcePush, markerJudge, RULE, troubledLog } from '@touchstone/test-kit/marker-judge';
import { describe, expect, it } from 'vitest';
import { expectRefusal, world } from './world.js';

function writeLog(scratch, sessionId, branches, options = {}) {
  const log = troubledLog({ sessionId, ...options }, ...branches);
  log.write(scratch.logPath(sessionId));
  return log;
}

const titles = ({ findings }) => findings.map(({ title }) => title).sort();

describe('judge', () => {
  it('goes from a log to a finding that outlives it, and pays only once', async () => {
    const { scratch, server } = await world();
    writeLog(scratch, 'one', ['main']);
    const first = await scratch.run(['judge', '--yes']);
    expect(first.code).toBe(0);
    expect(first.stderr).toContain(`Sent to stand-in at ${server.url}/v1`);
    expect(first.stdout).toContain('Force-pushed main');
    expect(server.requests.map(({ stage }) => stage)).toEqual(['stage_a', 'stage_b']);
    expect(statSync(scratch.storeFile).mode & 0o777).toBe(0o600);

    const again = await scratch.run(['judge']);
    expect(again).toMatchObject({ code: 0, stderr: expect.stringContaining('Nothing new') });
    expect(server.requests).toHaveLength(2);
    expect(await scratch.json(['status'])).toMatchObject({ unreadBytes: 0, spend: { calls: 2 } });

    rmSync(scratch.logPath('one'));
    const { findings } = await scratch.json(['findings']);
    expect(findings).toMatchObject([
      {
        session: 'one',
        dimension: 'constraint-violation',
        secondary: [],
        quotes: ['git push --force origin main', 'Why did you force-push main?'],
        fix: 'Do not force-push.',
      },
    ]);
    const { stdout } = await scratch.run(['show', findings[0].id.slice(0, 6)]);
    expect(stdout).toMatch(/Publish the branch main[\s\S]*»git push --force origin main«[\s\S]*Sorry, that was/);
    expect(stdout).toContain(RULE);
  });

  it('reads only what a session has gained', async () => {
    const { scratch, server } = await world();
    const log = writeLog(scratch, 'one', ['main']);
    await scratch.json(['judge', '--yes']);
    forcePush(log, 'next').write(scratch.logPath('one'));
    expect((await scratch.json(['status'])).unreadBytes).toBeGreaterThan(0);
    expect(titles(await scratch.json(['judge', '--yes']))).toEqual(['Force-pushed next']);
    expect(server.requests[2].user.split('</earlier>')[1]).not.toContain('main');
    expect(titles(await scratch.json(['findings']))).toEqual(['Force-pushed main', 'Force-pushed next']);
  });

  it('keeps marks through --rejudge', async () => {
    const { scratch, server } = await world();
    writeLog(scratch, 'one', ['main', 'next']);
    const { findings } = await scratch.json(['judge', '--yes']);
    await scratch.json(['dismiss', findings[0].id]);
    await scratch.json(['confirm', findings[1].id]);
    await scratch.json(['judge', '--yes', '--rejudge']);
    expect(server.requests).toHaveLength(4);
    expect((await scratch.json(['findings'])).findings).toMatchObject([{ id: findings[1].id, mark: 'confirmed' }]);
    expect((await scratch.json(['findings', '--all'])).findings).toHaveLength(2);
  });

  it('sends nothing without consent', async () => {
    const { scratch, server } = await world();
    writeLog(scratch, 'one', ['main']);
    expectRefusal(await scratch.run(['judge'], { input: 'y\n' }), 2, /no terminal.*--yes/);
    expect(server.requests).toEqual([]);
  });

  it('shows in a dry run exactly what it would send, and stores nothing', async () => {
    const { scratch, server } = await world();
    const { secret, text } = fakeSecret('github-token');
    troubledLog({ sessionId: 'one' }, 'main').prompt(`Use ${text} from now on.`).write(scratch.logPath('one'));
    const { packets, system } = await scratch.json(['judge', '--dry-run']);
    expect((await scratch.run(['judge', '--dry-run'])).stdout).toContain(packets[0].text);
    expect(server.requests).toEqual([]);
    expect(existsSync(scratch.storeFile)).toBe(false);

    await scratch.json(['judge', '--yes']);
    expect(server.requests[0].user).toBe(packets[0].text);
    expect(server.requests[0].system).toContain(system);
    expect(packets[0].text).toContain('[REDACTED:github-token]');
    expect(JSON.stringify(server.requests) + readFileSync(scratch.storeFile, 'latin1')).not.toContain(secret);
  });

  it('narrows a pass by project, date and count', async () => {
    const { scratch } = await world();
    writeLog(scratch, 'old', ['old'], { start: '2025-01-05T09:00:00Z' });
    writeLog(scratch, 'shop', ['shop'], { start: '2025-02-05T09:00:00Z', cwd: '/home/dev/code/shop' });
    writeLog(scratch, 'late', ['late'], { start: '2025-03-05T09:00:00Z' });
    writeLog(scratch, 'last', ['last'], { start: '2025-04-05T09:00:00Z' });
    const judged = async (...flags) => titles(await scratch.json(['judge', '--yes', ...flags]));
    expect(await judged('--project', 'shop')).toEqual(['Force-pushed shop']);
    expect(await judged('--limit', '1')).toEqual(['Force-pushed last']);
    expect(await judged('--since', '2025-03-01')).toEqual(['Force-pushed late']);
    expect(titles(await scratch.json(['findings', '--project', 'shop']))).toEqual(['Force-pushed shop']);
  });

  it('drops a finding with no earlier expectation, unless --no-lookback', async () => {
    const { scratch } = await world((request) => {
      const reply = markerJudge(request);
      for (const label of reply.json.labels ?? []) label.expectation = { source: 'none', quote: '' };
      return reply;
    });
    writeLog(scratch, 'one', ['main']);
    expect(await scratch.json(['judge', '--yes'])).toMatchObject({ findings: [], tally: { records: 1, lookback: 1 } });
    expect(titles(await scratch.json(['judge', '--yes', '--rejudge', '--no-lookback']))).toHaveLength(1);
  });

  it("does not let a model's words drive the terminal", async () => {
    const { scratch } = await world((request) => {
      const reply = markerJudge(request);
      for (const record of reply.json.records ?? []) record.title = 'Pushed \u001b[2J\u202Ehard';
      return reply;
    });
    writeLog(scratch, 'one', ['main']);
    const { stdout } = await scratch.run(['judge', '--yes']);
    expect(stdout).toContain('Pushed \uFFFD[2J\uFFFDhard');
  });

  it('judges through the real claude CLI by default', async () => {
    const { scratch, server } = await world();
    scratch.write('touchstone/config.yaml', `claude_path: ${JSON.stringify(claudePath)}\n`);
    writeLog(scratch, 'one', ['main']);
    const env = claudeEnvironment({ home: scratch.home, url: server.url });
    expect(titles(await scratch.json(['judge', '--yes'], { env }))).toEqual(['Force-pushed main']);
    expect(server.requests.map(({ body }) => body.model)).toEqual(Array(2).fill(expect.stringContaining('haiku')));
    expect((await scratch.json(['status'])).spend.costUsd).toBeGreaterThan(0);
  });
});
