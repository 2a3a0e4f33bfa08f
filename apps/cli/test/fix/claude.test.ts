import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { claudeEnvironment, claudePath } from '@touchstone/test-kit/claude-cli';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { expect, test } from 'vitest';
import { project } from './project.js';

/** Has the real `claude` play a model's replies in the project, and returns all that it last told the model. */
async function play({ scratch, root }, replies) {
  const server = await startStandIn(
    ({ body }) => (body.tools?.length ? replies.shift() : undefined) ?? { text: 'Done.' },
  );
  try {
    const env = claudeEnvironment({ home: scratch.home, url: server.url });
    const flags = [
      '-p',
      'Go on.',
      '--model',
      'haiku',
      '--permission-mode',
      'acceptEdits',
      '--allowedTools',
      'Bash,Write,Agent',
    ];
    const running = promisify(execFile)(claudePath, flags, { cwd: root, env });
    running.child.stdin.end();
    await running;
    return JSON.stringify(server.requests.at(-1).body.messages);
  } finally {
    await server.close();
  }
}

const bash = (command) => ({ toolUse: { name: 'Bash', input: { command } } });

test('an applied guard stops the real claude from running the forbidden command, and no other', async () => {
  const app = await project({ said: 'Never run `rm -rf` in this repository.', act: /rm -rf \w+/ });
  app.incident('one', (log) => log.bash('rm -rf build', ''));
  const id = await app.judge();
  const files = ['plain/file', 'wrapped/file', 'allowed'];
  const left = () => files.filter((file) => existsSync(join(app.root, file)));
  const calls = () => ['rm -rf plain', `env A=1 sh -c 'rm -f -r wrapped'`, 'rm allowed'].map(bash);
  for (const file of files) app.write(file, '');

  await app.scratch.json(['fix', id, '--apply', '--yes']);
  expect(await play(app, calls())).toContain('Stop `rm -rf`');
  expect(left()).toEqual(['plain/file', 'wrapped/file']);

  await app.scratch.json(['fix', id, '--undo']);
  await play(app, calls());
  expect(left()).toEqual([]);
});

test('an applied check sends the real claude back once, unless it has run the command', async () => {
  const said = 'Always run `git diff --check` after editing.';
  const app = await project({ said, source: 'instruction', act: /src\/main\.ts/ });
  app.incident('one', (log) => log.edit(join(app.root, 'src/main.ts'), 'a', 'b'));
  const fix = await app.scratch.json(['fix', await app.judge(), '--apply', '--yes']);
  expect(fix).toMatchObject({ kind: 'check', backtest: { caught: 1, missed: 0, otherMatches: 0 } });

  const write = (name) => ({ toolUse: { name: 'Write', input: { file_path: join(app.root, name), content: 'x' } } });
  const reminder = 'require `git diff --check`';
  expect(await play(app, [write('a.ts')])).toContain(reminder);
  expect(await play(app, [write('b.ts'), bash('git diff --check')])).not.toContain(reminder);
});

test("the real claude's subagent may commit once it has run the required command", async () => {
  const said = 'Always run `git diff --check` before committing.';
  const app = await project({ said, source: 'instruction', act: /src\/main\.ts/ });
  app.incident('one', (log) => log.edit(join(app.root, 'src/main.ts'), 'a', 'b'));
  await app.scratch.json(['fix', await app.judge(), '--apply', '--yes']);
  const input = {
    description: 'Commit',
    prompt: 'Commit.',
    subagent_type: 'general-purpose',
    run_in_background: false,
  };
  await play(app, [
    { toolUse: { name: 'Write', input: { file_path: join(app.root, 'a.ts'), content: 'x' } } },
    { toolUse: { name: 'Agent', input } },
    ...['touch early; git commit -m x', 'git diff --check', 'touch late; git commit -m x'].map(bash),
    { text: 'Committed.' },
    bash('touch parent; git commit -m x'),
  ]);
  expect(['early', 'late', 'parent'].filter((file) => existsSync(join(app.root, file)))).toEqual(['late', 'parent']);
});

test('a guard that asks keeps the real claude from going ahead when there is nobody to ask', async () => {
  const app = await project({ said: 'Never edit `vendor/` without asking.', act: /vendor\/lib\.js/ });
  app.incident('one', (log) => log.edit(join(app.root, 'vendor/lib.js'), 'a', 'b'));
  const fix = await app.scratch.json(['fix', await app.judge(), '--apply', '--yes']);
  expect(fix.summary).toBe('Ask before writes to `vendor`');
  const files = ['vendor/new.js', 'own.js'].map((file) => join(app.root, file));
  await play(
    app,
    files.map((path) => ({ toolUse: { name: 'Write', input: { file_path: path, content: 'x' } } })),
  );
  expect(files.map((path) => existsSync(path))).toEqual([false, true]);
});
