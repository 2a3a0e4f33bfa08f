import { join } from 'node:path';
import { expect, it } from 'vitest';
import { repository } from '../__fixtures__/git.js';
import { redactor, scratch } from '../__fixtures__/logs.js';
import { projectOf } from '../index.js';

const project = (cwd) => projectOf(cwd, redactor);

it('makes one project of a repository, its subfolders and its worktrees', () => {
  const folder = scratch();
  const { git, commit } = repository(join(folder, 'app'));
  commit();
  git(['worktree', 'add', '../elsewhere']);
  repository(join(folder, 'app/vendored'));
  const app = project(join(folder, 'app'));
  expect(app.name).toBe('app');
  for (const cwd of ['app/src', 'elsewhere', 'elsewhere/src', 'app/.claude/worktrees/gone', 'app.worktrees/gone']) {
    expect(project(join(folder, cwd))).toEqual(app);
  }
  expect(project(join(folder, 'app/vendored')).id).not.toBe(app.id);
});

it.each([
  ['/Users/ann/app/.claude/worktrees/x/src', '/Users/ann/app/'],
  ['/Users/ann/app/.worktrees/ann/fix', '/Users/ann/app'],
  ['d:\\App\\.claude\\worktrees\\x', 'D:/app'],
])('knows %s from another machine by its shape', (worktree, root) => {
  expect(project(worktree).id).toBe(project(root).id);
});

it('keeps user names out, and still tells their projects apart', () => {
  expect(JSON.stringify(project('/Users/annabel'))).not.toContain('annabel');
  expect(project('/Users/ann/app').id).not.toBe(project('/Users/bob/app').id);
  expect(project(undefined).name).toBe('unknown');
});
