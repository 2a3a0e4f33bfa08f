import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch, write } from '../__fixtures__/logs.js';
import { discoverLogs, isOwnCall } from '../index.js';

const pathsOf = async (options) => (await discoverLogs({ env: {}, ...options })).map((file) => file.path);

it("searches the agent's folder, less the judge's own calls", async () => {
  const home = scratch();
  expect(await pathsOf({ home })).toEqual([]);
  const usual = write(join(home, '.claude/projects/-repo/a.jsonl'), '');
  const own = write(join(home, '.claude/projects/-tmp-touchstone-judge-x1Y2z3/b.jsonl'), '');
  const moved = write(join(home, 'other/projects/-repo/c.jsonl'), '');
  expect(await pathsOf({ home })).toEqual([usual]);
  expect(await pathsOf({ home, env: { CLAUDE_CONFIG_DIR: '~/other' } })).toEqual([moved]);
  expect(await pathsOf({ home, paths: ['~/.claude/projects'] })).toEqual([usual, own]);
});

it('lists each file once, through links, loops and repeats', async () => {
  const home = scratch();
  const files = ['logs/a.JSONL', 'logs/deep/b.jsonl', 'named.txt'].map((name) => write(join(home, name), 'abc'));
  write(join(home, 'logs/a.meta.json'), '');
  symlinkSync(join(home, 'logs'), join(home, 'logs/deep/loop'));
  symlinkSync(files[1], join(home, 'logs/alias.jsonl'));
  symlinkSync(join(home, 'gone'), join(home, 'logs/dangling.jsonl'));
  const found = await discoverLogs({ home, paths: ['~/named.txt', '~/logs', files[0]] });
  expect(found).toEqual(files.map((path) => ({ path, size: 3, mtimeMs: expect.any(Number) })));
});

it('names what it cannot read, at any depth, and finds the rest', async () => {
  const home = scratch();
  const log = write(join(home, '.claude/projects/-repo/a.jsonl'), '');
  // Permissions do not bind root, but a name that is too long and a loop bind everyone.
  const [deep, root] = [join(home, '.claude/projects/-repo/deep'), join(home, '.codex/sessions')];
  symlinkSync('x'.repeat(300), deep);
  symlinkSync('gone', join(home, '.claude/projects/dangling'));
  mkdirSync(join(home, '.codex'));
  symlinkSync(root, root);
  const told = [];
  const onUnreadable = (path, error) => told.push([path, error.message]);
  expect(await pathsOf({ home, onUnreadable })).toEqual([log]);
  expect(told).toEqual([deep, root].map((path) => [path, expect.stringContaining(`Cannot read ${path} (E`)]));
  expect(await pathsOf({ home })).toEqual([log]);
  expect(await pathsOf({ home, paths: [root, log], onUnreadable })).toEqual([log]);
  await expect(pathsOf({ home, paths: [root], onUnreadable })).rejects.toThrow(`Cannot read ${root}`);
});

it.each([
  ['~/missing', /no file or folder at .*missing; check the path/],
  ['', /path is empty/],
])('refuses the path %j', async (path, message) => {
  await expect(pathsOf({ home: scratch(), paths: [path] })).rejects.toMatchObject({
    fault: 'input',
    message: expect.stringMatching(message),
  });
});

it("knows the judge's own working directory by its last segment", () => {
  const folders = ['/tmp/touchstone-judge-a/', 'C:\\T\\touchstone-judge-a', '/touchstone-judge-a/src', undefined];
  expect(folders.map(isOwnCall)).toEqual([true, true, false, false]);
});
