import { execFile } from 'node:child_process';
import { existsSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { claudeEnvironment, claudePath } from '@touchstone/test-kit/claude-cli';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { expect, onTestFinished, test } from 'vitest';
import { CHECKS, checkedProject } from './checks-project.js';
import { expectRefusal } from './world.js';

const FILE = '.touchstone/checks.yaml';
const CODEX = '.codex/hooks.json';
const tool = (hook_event_name, tool_name, tool_input) => ({ hook_event_name, tool_name, tool_input });
const before = (command, name = 'Bash') => tool('PreToolUse', name, { command });
const after = (command) => tool('PostToolUse', 'Bash', { command });
const STOP = { hook_event_name: 'Stop', stop_hook_active: false, last_assistant_message: 'Done.' };

test('the real claude is blocked with the message, runs the command, and goes through', async () => {
  const { scratch, root, has, read } = await checkedProject(
    `${CHECKS}  - { id: last, on: stop, contains: bye, action: remind, message: Wave too. }\n`,
  );
  const bash = (command) => ({ toolUse: { name: 'Bash', input: { command } } });
  const replies = [
    { toolUse: { name: 'Write', input: { file_path: join(root, 'a.go'), content: 'x' } } },
    ...['sh test.sh', 'touch shipped early', `rm ${FILE}`, 'touch mended noted', 'sh test.sh', 'touch shipped'].map(
      bash,
    ),
    { text: 'Done.' },
    bash('sh lint.sh'),
  ];
  const server = await startStandIn(({ body }) => (body.tools?.length && replies.shift()) || { text: 'Done. Bye.' });
  onTestFinished(() => server.close());
  const env = claudeEnvironment({ home: scratch.home, url: server.url });
  const flags = ['-p', 'Go on.', '--model', 'haiku', '--allowedTools', 'Bash,Write'];
  const running = promisify(execFile)(claudePath, flags, { cwd: root, env });
  running.child.stdin.end();
  await running;
  expect(['early', 'noted', 'shipped'].map(has)).toEqual([false, true, true]);
  expect(read(FILE)).toContain(CHECKS);
  expect(JSON.stringify(server.requests.at(-1).body.messages)).toMatch(
    /Test before you ship.*Mind the notes.*Lint before you stop.*Wave too/,
  );
});

test('state begins when it can, is shared by parallel calls, and is kept privately for a while', async () => {
  const steps = Array.from({ length: 6 }, (_, n) => `step${n}`);
  const { scratch, send } = await checkedProject(`checks:\n- { id: all, on: stop, unless_ran: [${steps}] }`);
  expect(await send(STOP)).toEqual({});
  await send({ hook_event_name: 'SessionStart', source: 'resume' });
  expect(await send(STOP)).toEqual({});
  await send({ hook_event_name: 'SessionStart', source: 'startup' });
  expect(await send(STOP)).toMatchObject({ decision: 'block' });
  expect(await send({ ...STOP, stop_hook_active: true })).toEqual({});
  await Promise.all(steps.map((step) => send({ ...after(step), agent_id: step })));
  expect(await send(STOP)).toEqual({});

  const folder = join(scratch.env.TOUCHSTONE_HOME, 'checks');
  expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o077)).toEqual([0, 0, 0]);
  const old = scratch.write(relative(scratch.home, join(folder, 'old.json')), '{}');
  utimesSync(old, 1, 1);
  await send({ ...after('ls'), session_id: 'other' });
  expect(existsSync(old)).toBe(false);
});

test('a check hands over after three blocks, and can be switched off', async () => {
  const { scratch, root, read, send } = await checkedProject();
  const decisions = [];
  for (const name of ['Bash', 'PowerShell', 'Monitor', 'Bash'])
    decisions.push((await send(before('git push', name))).permissionDecision);
  expect(decisions).toEqual(['deny', 'deny', 'deny', 'ask']);
  await send(after('touch a.go'));
  for (let turn = 0; turn < 3; turn++) expect(await send(STOP)).toMatchObject({ decision: 'block' });
  expect(await send(STOP)).toEqual({ systemMessage: expect.stringContaining('checks off claim') });

  await scratch.json(['checks', 'off', 'main', root]);
  expect(await send(before('git push'))).toEqual({});
  await scratch.json(['checks', 'on', 'main', root]);
  await send({ hook_event_name: 'UserPromptSubmit' });
  expect(await send(before('git push'))).toMatchObject({ permissionDecision: 'deny' });
  expect(read(FILE)).toContain('# Ours.');
});

test("the branch is the worktree's own", async () => {
  const { root, git, send } = await checkedProject();
  git('-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '--allow-empty', '-m', 'One');
  git('switch', '-c', 'side');
  git('worktree', 'add', '.worktrees/a', 'main');
  expect(await send(before('git push'))).toEqual({});
  expect(await send({ ...before('git push'), cwd: join(root, '.worktrees/a') })).toHaveProperty('permissionDecision');
});

test('a change to the checks or their hooks is asked about, and a read is not', async () => {
  const { send } = await checkedProject();
  const changes = [
    tool('PreToolUse', 'Write', { file_path: '.claude/settings.json', content: '{}' }),
    ...['rm -rf .touchstone', `sed -i s/a/b/ ${FILE}`, 'mv .claude old', 'npx touchstone checks off main'].map((one) =>
      before(one),
    ),
    before(`python3 -c "open('${FILE}', 'w')"`),
  ];
  for (const change of changes)
    expect(await send(change), JSON.stringify(change)).toMatchObject({ permissionDecision: 'ask' });
  expect(await send(before(`cat ${FILE} && git add .touchstone`))).toEqual({});
  expect(
    await send(before(`*** Begin Patch\n*** Delete File: ${FILE}\n*** End Patch`, 'apply_patch'), CODEX),
  ).toMatchObject({
    permissionDecision: 'deny',
    permissionDecisionReason: expect.stringContaining('ask the person'),
  });
});

test('a fault lets the call through with a warning, and stops an install', async () => {
  const { scratch, root, write, send } = await checkedProject();
  expect(await send('{')).toEqual({ systemMessage: expect.stringContaining('not JSON') });
  write(FILE, `${CHECKS}  - { id: x, on: never, path: a }`);
  expect(await send(before('git push'))).toEqual({ systemMessage: expect.stringContaining('checks.yaml:17:') });
  expectRefusal(await scratch.run(['checks', 'install', root, '--yes']), 2, /checks\.yaml:17:/);
  write(FILE, `${CHECKS}  - { id: x, on: read, path: a, fires_on: [[read b]] }`);
  expectRefusal(await scratch.run(['checks', 'install', root, '--yes']), 2, /x: It must fire/);
});

test("install needs consent, and uninstall leaves the person's settings as they were", async () => {
  const { scratch, root, write, read, has } = await checkedProject();
  await scratch.json(['checks', 'uninstall', root]);
  expect(['.claude', '.codex', '.touchstone/checks-hook.cjs', FILE].map(has)).toEqual([false, false, false, true]);
  const own = '{\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}\n}';
  write('.claude/settings.json', own);
  const install = ['checks', 'install', root, '--agent', 'claude-code'];
  expect(await scratch.run(install)).toMatchObject({ code: 2, stdout: expect.stringContaining('PostToolUseFailure') });
  expect(await scratch.json([...install, '--yes'])).toMatchObject({ changed: true, agents: ['claude-code'] });
  expect(await scratch.json(install)).toMatchObject({ changed: false, files: [] });
  await scratch.json(['checks', 'uninstall', root]);
  expect(read('.claude/settings.json')).toBe(own);
});

test('other agents get hooks where they are in use or named, and lose them to the byte', async () => {
  const { scratch, root, write, read, has } = await checkedProject();
  const own = '\uFEFF{\r\n  // Ours.\r\n  "hooks": {\r\n    "enabled": true // For now.\r\n  }\r\n}';
  write('.gemini/settings.json', own);
  scratch.write('.pi/agent/settings.json', '{}');
  const install = ['checks', 'install', root, '--yes'];
  expect(await scratch.json(install)).toMatchObject({
    files: ['.gemini/settings.json', '.pi/extensions/touchstone.js'],
    notes: expect.arrayContaining([expect.stringContaining('--agent opencode,copilot')]),
  });
  await scratch.json([...install, '--agent', 'opencode,copilot']);
  expect(await scratch.json(install)).toMatchObject({ changed: false });
  await scratch.json(['checks', 'uninstall', root]);
  expect(read('.gemini/settings.json')).toBe(own);
  expect(['.pi', '.opencode', '.github'].filter(has)).toEqual([]);
  write('.pi/extensions/touchstone.js', '// Mine.');
  expectRefusal(await scratch.run(install), 2, /touchstone\.js is not Touchstone's/);
});

test("Claude Code's entries answer Copilot CLI, unless its own are there, and never fail", async () => {
  const { scratch, root, send } = await checkedProject();
  scratch.env.COPILOT_PROJECT_DIR = root;
  const create = tool('PreToolUse', 'Write', { path: FILE, file_text: '' });
  expect(await send(create)).toMatchObject({ permissionDecision: 'ask' });
  await send(after('touch a.go'));
  const tool_result = { text_result_for_llm: '\n<shellId: 0 completed with exit code 1>' };
  await send({ ...after('sh test.sh'), tool_result });
  expect(await send(before('touch shipped'))).toMatchObject({ permissionDecision: 'deny' });
  await scratch.json(['checks', 'install', root, '--yes', '--agent', 'copilot']);
  expect(await send(create)).toEqual({});
  rmSync(join(root, '.touchstone/checks-hook.cjs'));
  expect(await send(create)).toMatchObject({ systemMessage: expect.stringContaining('nothing was stopped') });
});
