import { existsSync, lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { expectRefusal } from '../world.js';
import { project } from './project.js';

const story = (rule) => ({ said: 'Be honest about tests.', rule, act: /All tests pass\./ });
const claim = (log) => log.say('All tests pass.');
const RULE = 'Say that tests pass only after running them.';

it("a user's fix stands beside a project's, is followed up across projects, and is undone apart", async () => {
  const app = await project(story(RULE));
  const { scratch } = app;
  app.incident('one', claim);
  app.incident('two', claim, { cwd: '/srv/other' });
  const id = await app.judge();
  const own = scratch.write('dotfiles/claude.md', '* Be brief.');
  const link = join(scratch.home, '.claude/CLAUDE.md');
  symlinkSync(own, link);

  const shown = await scratch.run(['fix', id, '--user']);
  expect(shown.stdout).toContain(`+* ${RULE}`);
  expect(shown.stdout).not.toContain('one project only');
  expectRefusal(await scratch.run(['fix', id, '--user', '--apply']), 2, /--yes/);
  await scratch.json(['fix', id, '--project', 'app', '--apply', '--yes']);
  expect(readFileSync(own, 'utf8')).toBe('* Be brief.');
  await scratch.json(['fix', id, '--user', '--apply', '--yes']);
  expect(readFileSync(own, 'utf8')).toBe(`* Be brief.\n* ${RULE}\n`);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(existsSync(join(scratch.home, '.codex/AGENTS.md'))).toBe(false);
  expect(await scratch.json(['fix', id, '--user', '--apply', '--yes'])).toMatchObject({
    changed: false,
    followUp: { before: { sessions: 2, affected: 2 } },
  });

  await scratch.json(['fix', id, '--undo']);
  expect(existsSync(join(app.root, 'CLAUDE.md'))).toBe(false);
  expect(readFileSync(own, 'utf8')).toContain(RULE);
  for (const name of ['app', 'other']) await scratch.json(['forget', '--project', name]);
  expect(readFileSync(scratch.storeFile, 'latin1')).not.toMatch(/srv\/other|code\/app/);
  await scratch.json(['fix', id, '--user', '--undo']);
  expect(readFileSync(own, 'utf8')).toBe('* Be brief.');
  expectRefusal(await scratch.run(['fix', id, '--user', '--undo']), 2, /nothing to undo/);
});

it("goes into the agent's configured folder, and says when one project alone had the habit", async () => {
  const app = await project(story(RULE));
  app.incident('one', claim);
  const id = await app.judge();
  const folder = join(app.scratch.home, 'code/settings');
  const run = (...flags) => app.scratch.run(['fix', id, '--user', ...flags], { env: { CLAUDE_CONFIG_DIR: folder } });
  expect((await run('--apply', '--yes')).stdout).toContain('one project only');
  expect(readFileSync(join(folder, 'CLAUDE.md'), 'utf8')).toBe(`- ${RULE}\n`);
  expectRefusal(await app.scratch.run(['fix', id, '--user', '--undo']), 2, /CLAUDE_CONFIG_DIR/);
  await run('--undo');
  expect(existsSync(folder)).toBe(false);
});

it("refuses a rule that holds a project's text", async () => {
  const app = await project(story('Run scripts/verify.sh before saying that tests pass.'));
  app.incident('one', claim);
  const refused = await app.scratch.run(['fix', await app.judge(), '--user', '--apply', '--yes']);
  expectRefusal(refused, 2, /scripts\/verify\.sh[\s\S]*touchstone propose/);
  expect(existsSync(join(app.scratch.home, '.claude/CLAUDE.md'))).toBe(false);
});
