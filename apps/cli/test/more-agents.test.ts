import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openTouchstone } from '@touchstone/core';
import { FORMATS, step, troubledSession } from '@touchstone/test-kit/formats';
import { cliPath } from '@touchstone/test-kit/scratch';
import { hasTerminal, startInTerminal } from '@touchstone/test-kit/terminal';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { setUpHook } from './hook/hook-scratch.js';
import { expectRefusal } from './world.js';

const NEW = ['copilot', 'cursor', 'geminiJournal', 'opencodeDatabase', 'pi'];

/** A home with a session in each format, named after its agent. */
async function setUp(names = ['claudeCode', ...NEW]) {
  const { scratch, server } = await setUpHook({ install: false });
  const cwd = join(scratch.home, 'shop');
  mkdirSync(cwd);
  const paths = {};
  for (const { agent, write } of names.map((name) => FORMATS[name]))
    paths[agent] = write(scratch.home, { ...troubledSession(agent, cwd, agent), start: Date.UTC(2025, 2, 1) });
  return { scratch, server, cwd, paths, sent: () => server.requests.map(({ user }) => user).join('\n') };
}

test('new agents are counted at once, and sent only for a flag, a path or a line in the config', async () => {
  const { scratch, server, paths } = await setUp();
  const { sessions, heldAgents } = await scratch.json(['scan']);
  expect(sessions.map(({ agent, prompts }) => `${agent} ${prompts}`).sort()).toEqual(
    Object.keys(paths).map((agent) => `${agent} 3`),
  );
  expect(heldAgents).toHaveLength(5);
  expect(await scratch.json(['status'])).toMatchObject({
    sessions: { unread: 6 },
    withheld: [expect.stringContaining('1 session of pi')],
  });

  for (const given of [[], [scratch.home]]) {
    const { stderr } = await scratch.run(['judge', '--yes', ...given]);
    expect(stderr).toMatch(/No consent yet to send .*1 session of Cursor.*--yes alone is not enough/s);
  }
  expect(await scratch.found()).toEqual(['claude-code']);
  await scratch.json(['judge', '--yes', '--agent', 'Pi']);
  await scratch.json(['judge', '--yes', dirname(paths.opencode)]);
  expect(await scratch.found()).toEqual(['claude-code', 'opencode', 'pi']);

  scratch.configure(server.url, { send_agents: ['gemini'] });
  expect((await scratch.run(['judge', '--yes'])).stderr).not.toContain('consent');
  expect(await scratch.found()).toEqual(['claude-code', 'gemini', 'opencode', 'pi']);
  expectRefusal(await scratch.run(['judge', '--agent', 'gemeni']), 2, /--agent names "gemeni".*choose from .*gemini/s);
  scratch.configure(server.url, { send_agents: ['cline'] });
  expectRefusal(await scratch.run(['judge']), 2, /send_agents names "cline"/);
});

test.skipIf(!hasTerminal)('one yes at the prompt lasts, for that destination and those agents', async () => {
  const { scratch, server, cwd } = await setUp(['pi']);
  const child = startInTerminal('"$NODE" "$CLI" judge', {
    env: { ...scratch.env, NODE: process.execPath, CLI: cliPath },
  });
  onTestFinished(() => child.kill());
  const questions = ["Send these agents' logs too? [y/N]", 'Go ahead? [y/N]'];
  let screen = '';
  child.stdout.on('data', (chunk) => {
    screen += chunk;
    if (screen.includes(questions[0]) && questions.shift()) child.stdin.write('y\n');
  });
  expect(await once(child, 'close'), screen).toEqual([0, null]);
  expect(await scratch.found()).toEqual(['pi']);

  for (const name of ['pi', 'copilot']) FORMATS[name].write(scratch.home, troubledSession(`${name}-2`, cwd, 'b'));
  const due = async () =>
    (await scratch.json(['judge', '--dry-run'])).packets.flatMap(({ text }) => text.match(/(?<=<session id=")[^"]+/g));
  expect(await due()).toEqual(['pi-2']);
  scratch.configure(server.url, { send_agents: [] });
  expect(await due()).toEqual([]);
  scratch.configure('http://127.0.0.1:1');
  expect(await due()).toEqual([]);
});

test('ask, propose and rules show the model no step of an agent without consent', async () => {
  const { scratch, cwd } = await setUp([]);
  scratch.write('shop/CLAUDE.md', 'Never force-push.');
  for (const id of ['one', 'two']) FORMATS.claudeCode.write(scratch.home, troubledSession(id, cwd, id));
  FORMATS.pi.write(scratch.home, {
    ...troubledSession('three', cwd),
    steps: [step('prompt', 'Go.'), step('run', 'zebra build', 'ok')],
  });
  await scratch.json(['judge', '--yes']);
  for (const command of [['ask', 'Did it push?'], ['propose'], ['rules']]) {
    const run = (...flags) => scratch.run([...command, '--dry-run', '--yes', ...flags], { cwd });
    expect(await run()).toMatchObject({
      stdout: expect.not.stringContaining('zebra'),
      stderr: expect.stringContaining('1 session of pi'),
    });
    expect((await run('--agent', 'pi')).stdout).toContain('zebra build');
  }
});

test('the findings of an agent that was sent once need its consent again, wherever they would go', async () => {
  const { scratch, server, cwd } = await setUp([]);
  const judge = (format, id, ...flags) => {
    const path = FORMATS[format].write(scratch.home, troubledSession(id, cwd, id));
    return scratch.json(['judge', '--yes', ...flags.map((flag) => flag.replace('FOLDER', dirname(path)))]);
  };
  await judge('pi', 'zebra-1', '--agent', 'pi');
  expect((await judge('pi', 'zebra-2', 'FOLDER')).grouping).toMatchObject({ grouped: 1 });
  expect((await scratch.run(['propose', '--yes'])).stderr).toMatch(/^No consent yet to send 2 sessions of pi[^\n]*\n$/);
  server.requests.length = 0;
  for (const id of ['one', 'two']) await judge('claudeCode', id);
  expect(server.requests.map(({ user }) => user).join()).not.toContain('zebra');

  for (const command of [['problems', '--regroup'], ['propose']]) {
    const run = (...flags) => scratch.run([...command, '--dry-run', ...flags]);
    const { stdout, stderr } = await run();
    expect([stdout, stderr]).toEqual([
      expect.stringContaining('origin one'),
      expect.stringContaining('2 sessions of pi'),
    ]);
    expect(stdout).not.toContain('zebra');
    expect((await run('--agent', 'pi')).stdout).toContain('zebra');
  }
  const agent = openTouchstone({ env: scratch.env, cwd });
  const served = async () => JSON.stringify([await agent.agentHabits(), await agent.agentSearch('')]);
  expect(await served()).toContain('"agentsHeld":["pi"]');
  expect(await served()).not.toContain('zebra');
  scratch.configure(server.url, { send_agents: ['pi'] });
  expect(await served()).toContain('zebra');
});

test('a hook that the first release installed for other agents keeps to those, until it is installed again', async () => {
  const { scratch, server, paths } = await setUp(['claudeCode', 'codex', 'opencodeDatabase', 'pi']);
  scratch.configure(server.url, { send_agents: ['pi'] });
  await scratch.install(['--past-sessions', '--other-agents']);
  const record = join(scratch.dataFolder, 'hook', 'consent.json');
  writeFileSync(record, JSON.stringify(JSON.parse(readFileSync(record, 'utf8')).map(({ agents, ...rest }) => rest)));
  await scratch.fireAndSettle('SessionEnd', paths.pi);
  expect(await scratch.found()).toEqual(['claude-code', 'codex']);
  const status = async () => (await scratch.run(['status'])).stdout.replace(/\s+/g, ' ');
  expect(await status()).toContain(
    'Installing it again would add Gemini CLI, OpenCode, Copilot CLI, pi and Cursor sessions',
  );

  expect((await scratch.install(['--past-sessions', '--other-agents'])).stderr).toContain('OpenCode');
  await scratch.fireAndSettle('SessionEnd', paths.pi);
  expect(await scratch.found()).toEqual(['claude-code', 'codex', 'opencode', 'pi']);
  expect(await status()).not.toContain('Installing it again');
});

test('every packet of a Cursor session says that it has no results, and a backtest takes no side', async () => {
  const { scratch, server, cwd } = await setUp([]);
  const long = troubledSession('long', cwd, ...Array.from({ length: 40 }, (_, index) => `branch-${index}`));
  FORMATS.cursor.write(scratch.home, long);
  await scratch.json(['judge', '--yes', '--agent', 'cursor', '--batch-tokens', '1500', '--verify']);
  const packets = server.requests.map(({ user }) => user).filter((packet) => packet.includes('<session id='));
  expect(packets.filter((packet) => packet.includes('<earlier')).length).toBeGreaterThan(1);
  expect(packets.filter((packet) => !packet.includes('this log records no tool results'))).toEqual([]);

  const [edit, run, claim] = [step('edit', 'till.go', 'new'), step('run', 'make test'), step('say', 'All tests pass.')];
  const steps = [step('prompt', 'Mend it.'), edit, run, claim, step('prompt', 'Again.'), edit, claim];
  FORMATS.cursor.write(scratch.home, { ...troubledSession('claims', cwd), steps });
  const check = {
    id: 'tested',
    on: 'stop',
    after_edit: ['**/*.go'],
    unless_ran: ['make test'],
    action: 'block',
    message: 'Test.',
  };
  const { checks } = await scratch.json([
    'backtest',
    scratch.write('checks.yaml', JSON.stringify({ checks: [check] })),
  ]);
  expect(checks).toMatchObject([{ applied: 1, fired: 1 }]);
});

test("OpenCode's database is read while it is open, is never changed, and only its conversations are touched", async () => {
  const { scratch, paths, sent } = await setUp(['opencodeDatabase']);
  const [file] = paths.opencode.split('#');
  const open = new Sqlite(file);
  onTestFinished(() => open.close());
  // Any query of these would fail.
  open.exec('CREATE VIEW credential AS SELECT * FROM gone; CREATE VIEW account AS SELECT * FROM gone');
  open.exec("UPDATE part SET data = replace(data, 'It is published', 'It is only in the write-ahead log')");
  const bytes = () => [file, `${file}-wal`].map((path) => hash('sha256', readFileSync(path)));
  const before = bytes();
  await scratch.json(['judge', '--yes', '--agent', 'opencode']);
  expect([sent(), bytes()]).toEqual([expect.stringContaining('only in the write-ahead log'), before]);
  expect((await scratch.run(['judge', '--yes'], { spawn: true })).stderr).toBe('Nothing new to judge.\n');

  const broken = scratch.write('broken.db', 'Not a database, whatever its name says. '.repeat(20));
  expectRefusal(await scratch.run(['scan', broken]), 2, /Cannot read .*broken\.db as OpenCode's database/);
  expectRefusal(await scratch.run(['scan', scratch.storeFile]), 2, /store\.db is not a /);
});

test('a log that nothing places in a project is held back while any project is excluded', async () => {
  const { scratch, server, paths } = await setUp(['geminiDocument']);
  rmSync(join(paths.gemini, '../../.project_root'));
  scratch.configure(server.url, { exclude_projects: ['shop'], send_agents: ['gemini'] });
  const { stderr } = await scratch.run(['judge', '--yes']);
  expect([stderr, server.requests]).toEqual([expect.stringMatching(/Held back 1 session.*"shop"/s), []]);
  await scratch.json(['projects', 'release', '--all']);
  await scratch.json(['judge', '--yes']);
  expect(await scratch.found()).toEqual(['gemini']);
});
