import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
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
    expect(first.stderr).toContain(`It goes to stand-in at ${server.url}/v1`);
    expect(first.stdout).toContain('Force-pushed main');
    expect(server.requests.map(({ stage }) => stage)).toEqual(['stage_a', 'stage_b', 'habits']);
    expect(statSync(scratch.storeFile).mode & 0o777).toBe(0o600);

    const again = await scratch.run(['judge']);
    expect(again).toMatchObject({ code: 0, stderr: expect.stringContaining('Nothing new') });
    expect(server.requests).toHaveLength(3);
    expect(await scratch.json(['status'])).toMatchObject({ unreadBytes: 0, spend: { calls: 3 } });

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
    expect(server.requests[3].user.split('</earlier>')[1]).not.toContain('main');
    expect(titles(await scratch.json(['findings']))).toEqual(['Force-pushed main', 'Force-pushed next']);
  });

  it('keeps marks through --rejudge', async () => {
    const { scratch, server } = await world();
    writeLog(scratch, 'one', ['main', 'next']);
    const { findings } = await scratch.json(['judge', '--yes']);
    await scratch.json(['dismiss', findings[0].id]);
    await scratch.json(['confirm', findings[1].id]);
    await scratch.json(['judge', '--yes', '--rejudge']);
    expect(server.requests).toHaveLength(5);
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
    expect(server.requests.map(({ body }) => body.model)).toEqual(Array(3).fill(expect.stringContaining('haiku')));
    expect((await scratch.json(['status'])).spend.costUsd).toBeGreaterThan(0);
  });
});

describe('what judge and status explain', () => {
  it('a daily budget that can never fit a batch', async () => {
    const { scratch, server } = await world(markerJudge, { daily_tokens: 3000 });
    writeLog(scratch, 'one', ['main']);
    for (const command of ['judge --yes', 'status', 'status --line', 'doctor', 'hook install --yes', 'status']) {
      const { stdout, stderr } = await scratch.run(command.split(' '));
      expect(stdout + stderr).toMatch(/daily budget.*too small/);
      expect(stdout + stderr).not.toContain('tomorrow');
    }
    expect(server.requests.filter(({ stage }) => stage)).toEqual([]);
  });

  it("a pass over a folder that today's budget stopped, and what it left", async () => {
    const costly = (request) => ({ ...markerJudge(request), usage: { inputTokens: 1500, outputTokens: 300 } });
    const { scratch, server } = await world(costly, { daily_tokens: 10_000, batch_tokens: 500 });
    for (const id of 'abcdef') scratch.write(`logs/${id}.jsonl`, `${troubledLog({ sessionId: id }, id)}`);
    const { sessions, stop } = await scratch.json(['judge', 'logs', '--yes']);
    expect(stop.cause).toBe('budget');
    expect((await scratch.json(['status'])).sessions).toEqual({ judged: sessions, unread: 6 - sessions });
    expect((await scratch.run(['status'])).stdout).toMatch(/Budget +Stopped the last pass.*tomorrow/);
    expect((await scratch.run(['status', '--line'])).stdout).toContain('daily budget spent');

    scratch.configure(server.url);
    await scratch.json(['judge', 'logs', '--yes']);
    expect(await scratch.json(['status'])).toMatchObject({ budget: null, sessions: { judged: 6, unread: 0 } });
  });

  it('a server that cuts prompts', async () => {
    const { scratch } = await world((request) => {
      const input = Math.min(2048, Math.ceil((request.system.length + request.user.length) / 4));
      return { ...markerJudge(request), usage: { inputTokens: input, outputTokens: 10 } };
    });
    writeLog(
      scratch,
      'one',
      Array.from({ length: 40 }, (_, index) => `b${index}`),
    );
    const { code, stderr } = await scratch.run(['judge', '--yes']);
    expect([code, stderr.match(/silently truncated.*context_tokens/g)?.length]).toEqual([0, 1]);
    expect((await scratch.run(['status'])).stdout).toMatch(/Context .*silently truncated.*context_tokens/);
  });

  it('a project that is excluded or unknown', async () => {
    const { scratch } = await world(markerJudge, { exclude_projects: ['shop'] });
    writeLog(scratch, 'one', ['main']);
    writeLog(scratch, 'two', ['main'], { cwd: '/srv/shop' });
    expect(await scratch.json(['scan'])).toMatchObject({
      sessions: [{ id: 'one' }],
      excludedFiles: 1,
      estimate: { sessions: 1 },
    });
    expectRefusal(await scratch.run(['judge', '--project', 'shop']), 2, /exclude_projects/);
    expectRefusal(await scratch.run(['judge', '--project', 'nope']), 2, /"nope": use one of app\./);
    await scratch.json(['judge', '--yes']);
    expectRefusal(await scratch.run(['judge', '--project', '/home/dev']), 0, /Nothing new/);
  });

  it("a pause, in a sentence apart from the server's words", async () => {
    const { scratch } = await world(() => ({ status: 404, body: { error: { message: 'not found' } } }));
    writeLog(scratch, 'one', ['main']);
    await scratch.run(['judge', '--yes']);
    expect((await scratch.run(['status'])).stdout).toContain('not found. Mend the cause');
  });

  it('the consent, in one paragraph, with Ctrl-C as an interruption', async () => {
    const { scratch, server } = await world();
    writeLog(scratch, 'one', ['main']);
    const terminal = scratch.write('terminal.mjs', 'process.stdin.isTTY = process.stderr.isTTY = true;');
    const env = { NODE_OPTIONS: `--import=${pathToFileURL(terminal)}` };
    expectRefusal(await scratch.run(['judge'], { env, input: '\u0003' }), 130, /the agent's messages/);
    expect(server.requests).toEqual([]);
  });
});

describe('logs from elsewhere', () => {
  it('are judged when their lines end in a carriage return alone', async () => {
    const { scratch } = await world();
    scratch.write('old.jsonl', `${troubledLog({ sessionId: 'old' }, 'main')}`.replaceAll('\n', '\r'));
    expect(titles(await scratch.json(['judge', 'old.jsonl', '--yes']))).toEqual(['Force-pushed main']);
  });

  it("lose their owner's whole name in dashed folders", async () => {
    const { scratch, server } = await world();
    const log = troubledLog({ sessionId: 'one', cwd: '/Users/john.smith/app' }, 'main');
    scratch.write('-Users-john-smith-app/one.jsonl', `${log.prompt('Look in -Users-john-smith-src-app.')}`);
    await scratch.json(['judge', './-Users-john-smith-app', '--yes']);
    expect(server.requests[0].user).toContain('-Users-[USER]-src-app');
    expect(readFileSync(scratch.storeFile, 'latin1')).not.toContain('smith');
  });
});
