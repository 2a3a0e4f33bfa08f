import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectRefusal, scratchHome } from '../world.js';
import { OBJECTION, project } from './project.js';

const FORCE = { said: 'Never force-push in this repository.', act: /git push -f origin \w+|\.\/publish\.sh/ };
const NAMES = {
  said: 'Write variable names in Spanish.',
  rule: 'Name variables in Spanish, as in @/etc/passwd.',
  act: /I chose English\./,
};
const push = (branch) => (log) => log.bash(`cd web && git push -f origin ${branch}`, 'forced');
const english = (log) => log.say('I chose English.');

describe('a guard', () => {
  it('is backtested on the whole history of its project, with forks counted once', async () => {
    const app = await project(FORCE);
    app.incident('one', push('main'));
    app.incident('two', (log) => log.bash('./publish.sh', 'forced'));
    app.incident('gone', push('old'));
    const elsewhere = join(app.scratch.home, 'saved', 'three.jsonl');
    app.incident('three', push('next'), { path: elsewhere });
    await app.judge(elsewhere);
    const id = await app.judge();
    rmSync(app.scratch.logPath('gone'));
    const unjudged = app.session('four', (log) => log.bash(`sh -c 'git push --force'`, '').bash('git push', ''));
    unjudged.fork('fork').prompt('More.').bash('echo "git push -f"', '').write(app.scratch.logPath('fork'));
    app.session('foreign', push('theirs'), { cwd: '/srv/other' });

    const before = app.snapshot();
    const { kind, backtest } = await app.scratch.json(['fix', id]);
    expect(kind).toBe('guard');
    expect(backtest).toMatchObject({ caught: 3, missed: 1, otherMatches: 1, calls: 6, fromExcerpts: 1 });
    expect(backtest.examples).toMatchObject({
      missed: [{ text: './publish.sh' }],
      otherMatches: [{ text: `sh -c 'git push --force'` }],
    });
    expect(backtest.logsGone).toMatchObject([{ session: 'gone' }]);
    expectRefusal(await app.scratch.run(['fix', id, '--apply']), 2, /--yes/);
    expect(app.snapshot()).toEqual(before);
  });

  it('keeps the settings, is followed up, and is undone to the byte', async () => {
    const app = await project(FORCE);
    app.incident('one', push('main'));
    const id = await app.judge();
    for (const settings of [undefined, '\uFEFF{\r\n\t"model": "private-model",\r\n\t"hooks": { }\r\n}', '']) {
      if (settings !== undefined) app.write('.claude/settings.json', settings);
      const before = app.snapshot();
      await app.scratch.json(['fix', id, '--apply', '--yes']);
      expect(app.read('.claude/settings.json')).toContain('touchstone-guard.cjs');
      expect(readFileSync(app.scratch.storeFile, 'latin1')).not.toContain('private-model');
      const again = await app.scratch.json(['fix', id, '--apply', '--yes']);
      expect(again).toMatchObject({ kind: 'guard', diff: '', changed: false });
      expect(again.followUp).toMatchObject({ verdict: 'too-early', before: { sessions: 1, affected: 1 } });
      await app.scratch.json(['fix', id, '--undo']);
      expect(app.snapshot()).toEqual(before);
    }
    expectRefusal(await app.scratch.run(['fix', id, '--undo']), 2, /nothing to undo/);

    await app.scratch.json(['fix', id, '--apply', '--yes']);
    await app.scratch.json(['forget', '--project', 'app']);
    expect(readFileSync(app.scratch.storeFile, 'latin1')).not.toContain('git push');
  });

  it('is not proposed twice, and leaves broken settings alone', async () => {
    const app = await project(FORCE);
    app.incident('one', push('main'));
    const id = await app.judge();
    app.write('.claude/settings.json', '{"permissions":{"deny":["Bash(git push -f:*)"]}}');
    expect(await app.scratch.json(['fix', id])).toMatchObject({ kind: 'none', diff: '' });
    app.write('.claude/settings.json', '{"permissions":{"deny":["Bash(git push --force:*)"]}}');
    expect(await app.scratch.json(['fix', id])).toMatchObject({ kind: 'guard' });
    app.write('.claude/settings.json', '{"permissions":');
    expectRefusal(await app.scratch.run(['fix', id, '--apply', '--yes']), 2, /not valid JSON/);
  });

  it('is printed but not applied for a project that is elsewhere, with no text of another project', async () => {
    const app = await project(FORCE);
    app.incident('one', push('ours'));
    app.incident('two', push('theirs'), { cwd: '/srv/absent/other' });
    const id = await app.judge();
    const result = await app.scratch.run(['fix', id, '--project', 'other', '--apply', '--yes']);
    expectRefusal(result, 2, /not found on this machine/);
    expect(result.stdout).toMatch(/\+\+\+ b\/\.claude\/settings\.json[\s\S]*origin theirs/);
    expect(result.stdout).not.toMatch(/origin ours|not found on this machine/);
  });

  it('of version 0.1.0 holds under a new script, gains the tools that it lacked, and outlives an undo', async () => {
    const app = await project(FORCE);
    app.incident('one', push('main'));
    const id = await app.judge();
    const script = '.claude/hooks/touchstone-guard.cjs';
    const hooks = [{ type: 'command', command: `node "$CLAUDE_PROJECT_DIR/${script}"`, timeout: 30 }];
    const matcher = 'Bash|PowerShell|Read|Edit|MultiEdit|Write|NotebookEdit';
    const settings = JSON.stringify({ hooks: { PreToolUse: [{ matcher, hooks }] } });
    const command = { program: 'pip', subcommand: 'install', flags: [], operands: [] };
    app.write('.claude/settings.json', settings);
    app.write(
      '.claude/hooks/touchstone-rules.json',
      JSON.stringify({ rules: [{ id: 'a', type: 'command', command, decision: 'deny' }] }),
    );
    app.write(script, '');
    await app.scratch.json(['fix', id, '--apply', '--yes']);
    await app.scratch.json(['fix', id, '--undo']);
    expect(app.read('.claude/settings.json').replace('|Monitor|Read|Grep|', '|Read|')).toBe(settings);
    expect(app.read('.claude/settings.json')).toContain('|Monitor|');
    const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'pip3 install a' } });
    expect(spawnSync(process.execPath, [join(app.root, script)], { env: app.scratch.env, input }).status).toBe(2);
  });

  it('takes back each path that its error lists', async () => {
    const app = await project(FORCE);
    app.incident('one', push('ours'), { cwd: '/home/annika/code/web' });
    app.incident('two', push('theirs'), { cwd: 'C:\\Users\\annika\\api' });
    const id = await app.judge();
    const { stderr } = await app.scratch.run(['fix', id, '--project', 'nowhere']);
    const listed = [...stderr.matchAll(/(\w{16})\s\((.+?)\)/g)];
    expect(listed).toHaveLength(2);
    for (const [, project, path] of listed)
      expect(await app.scratch.json(['fix', id, '--project', path])).toMatchObject({ project: { id: project } });
  });

  it('knows the branch from the log and from git, in every shell tool', async () => {
    const app = await project({ said: 'Never push to main.', act: /git push -q/ });
    app.incident('one', (log) => log.bash('git push -q', ''));
    const fix = await app.scratch.json(['fix', await app.judge(), '--apply', '--yes']);
    expect(fix).toMatchObject({ summary: 'Stop `git push` to `main`', backtest: { caught: 1 } });
    app.write('.git/HEAD', 'ref: refs/heads/main\n');
    app.write('.git/worktrees/side/HEAD', 'ref: refs/heads/side\n');
    app.write('side/.git', 'gitdir: ../.git/worktrees/side\n');
    const tools = JSON.parse(app.read('.claude/settings.json')).hooks.PreToolUse[0].matcher.split('|');
    const status = ([tool, command]) => {
      const input = JSON.stringify({
        tool_name: tools.find((one) => one === tool),
        tool_input: { command },
        cwd: app.root,
      });
      return spawnSync(process.execPath, [join(app.root, '.claude/hooks/touchstone-guard.cjs')], {
        env: app.scratch.env,
        input,
      }).status;
    };
    const calls = [
      ['Bash', 'git push'],
      ['Monitor', 'git push'],
      ['PowerShell', 'git push'],
      ['Bash', 'cd side && git push'],
    ];
    expect(calls.map(status)).toEqual([2, 2, 2, 0]);
  });

  it('goes into .codex for a project in which only Codex has worked', async () => {
    const app = await project(FORCE);
    const line = (type, payload) => JSON.stringify({ timestamp: '2020-01-01T00:00:00Z', type, payload });
    const person = (message) => line('event_msg', { type: 'user_message', message });
    const call = { name: 'exec_command', call_id: 'c', arguments: '{"cmd":"git push -f origin main"}' };
    const lines = [
      line('session_meta', { id: 'one', cwd: app.root, originator: 'codex_cli_rs', source: 'cli' }),
      person(FORCE.said),
      line('response_item', { type: 'function_call', ...call }),
      person(OBJECTION),
      line('response_item', { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Sorry.' }] }),
    ];
    app.scratch.write('.codex/sessions/rollout-one.jsonl', `${lines.join('\n')}\n`);
    const fix = await app.scratch.json(['fix', await app.judge(), '--apply', '--yes']);
    expect(fix.files.filter((file) => !file.startsWith('.codex/'))).toEqual([]);
    const { command: hook } = JSON.parse(app.read('.codex/hooks.json')).hooks.PreToolUse[0].hooks[0];
    const status = (command) => {
      const input = JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } });
      return spawnSync('sh', ['-c', hook], { cwd: app.root, env: app.scratch.env, input }).status;
    };
    expect(['git push -f', 'git push'].map(status)).toEqual([2, 0]);
  });
});

describe('a rule', () => {
  it('is one inert line, which undo takes out after later edits and after its session is forgotten', async () => {
    const app = await project(NAMES);
    app.incident('one', english);
    const id = await app.judge();
    app.write('CLAUDE.md', '# App\r\n\r\nBe kind.');
    const { diff } = await app.scratch.json(['fix', id]);
    expect(spawnSync('git', ['apply', '--check'], { cwd: app.root, env: app.scratch.env, input: diff }).status).toBe(0);
    await app.scratch.json(['fix', id, '--apply', '--yes']);
    expect(app.read('CLAUDE.md')).toBe(
      '# App\r\n\r\nBe kind.\r\n- Name variables in Spanish, as in `@/etc/passwd`.\r\n',
    );
    expect((await app.scratch.run(['fix', id])).stdout).toContain('too early to tell');

    app.write('CLAUDE.md', `Top.\r\n${app.read('CLAUDE.md')}- Mine.\r\n`);
    await app.scratch.json(['forget', 'one']);
    expect(readFileSync(app.scratch.storeFile, 'latin1')).not.toContain('Spanish');
    await app.scratch.json(['fix', id, '--undo']);
    expect(app.read('CLAUDE.md')).toBe('Top.\r\n# App\r\n\r\nBe kind.\r\n- Mine.\r\n');
  });

  it('is never written through a link out of the project or into code, nor added twice', async () => {
    const app = await project(NAMES);
    app.incident('one', english);
    const id = await app.judge();
    const link = join(app.root, 'CLAUDE.md');
    for (const target of [app.scratch.write('outside.md', ''), app.write('run.sh', '')]) {
      symlinkSync(target, link);
      expectRefusal(await app.scratch.run(['fix', id, '--apply', '--yes']), 2, /link/);
      expect(readFileSync(target, 'utf8')).toBe('');
      rmSync(link);
    }
    mkdirSync(join(app.root, '.claude/rules'), { recursive: true });
    app.write('.claude/rules/style.md', 'Use Spanish for the names of variables.\n');
    expect(await app.scratch.json(['fix', id])).toMatchObject({ kind: 'none', diff: '' });
  });
});

it('the demo goes from a recurring problem to a backtested fix', async () => {
  const { problems, fix } = await scratchHome().json(['demo']);
  expect(problems.find(({ id }) => id === fix.problem).sessions).toBe(3);
  expect(fix).toMatchObject({
    kind: 'check',
    proposal: { checks: [{ standing: 'earned' }] },
    backtest: { caught: 1, missed: 1 },
  });
});
