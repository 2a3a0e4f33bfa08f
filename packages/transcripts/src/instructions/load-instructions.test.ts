import { mkdirSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { repository } from '../__fixtures__/git.js';
import { assistant, attachment, fakeToken, redactor, scratch, user, write } from '../__fixtures__/logs.js';
import { loadInstructions, peekLog } from '../index.js';

const [BEFORE, START, AFTER] = ['02', '03', '04'].map((month) => `2026-${month}-01T00:00:00Z`);

function machine() {
  const home = scratch();
  const cwd = join(home, 'repo/app');
  mkdirSync(cwd, { recursive: true });
  const put = (name, content, date = BEFORE) =>
    utimesSync(write(join(home, name), content), new Date(date), new Date(date));
  const load = async ({ records = [], log = '.claude/projects/p/s.jsonl', fields = {}, standIn = undefined } = {}) => {
    const path = write(join(home, log), [user('Go', { cwd, timestamp: START, ...fields }), ...records]);
    return loadInstructions(await peekLog(path), { redactor, env: {}, home, standIn });
  };
  const texts = async (options) => (await load(options)).map((event) => event.text);
  return { home, put, load, texts };
}

it('reads a file in UTF-16BE', async () => {
  const { put, texts } = machine();
  put('repo/CLAUDE.md', Buffer.from('\ufeffRègle\r\n', 'utf16le').swap16());
  expect(await texts()).toEqual(['Règle']);
});

it("reads the user's files, then each folder's, with imports and scopes", async () => {
  const { home, put, texts } = machine();
  const main = 'See @docs/style.md, not `@docs/code.md`, @.env or @types/node.';
  put('.claude/CLAUDE.md', `User ${fakeToken()}`);
  put('.claude/rules/a.md', '\ufeffUser rule\r\n');
  put('repo/CLAUDE.md', main);
  symlinkSync('CLAUDE.md', join(home, 'repo/CLAUDE.local.md'));
  put('repo/docs/style.md', 'Style @../CLAUDE.md');
  put('repo/docs/code.md', 'Not imported');
  put('repo/.env', 'Not prose');
  put('repo/app/.claude/CLAUDE.md', 'Hidden');
  put('repo/app/.claude/rules/deep/go.md', '---\npaths:\n  - "**/*.go"\n  - cmd/*\nother: x\n---\nVet');
  put('repo/app/.claude/rules/ts.md', '---\npaths: ["*.{ts,tsx}"]\n---\nTypes');
  put('repo/app/AGENTS.md', 'Agents');
  put('repo/app/CLAUDE.local.md', 'Written later', AFTER);
  expect(await texts()).toEqual([
    redactor.redact(`User ${fakeToken()}`),
    'User rule',
    main,
    'Style @../CLAUDE.md',
    'Hidden',
    '(Applies only to files matching: **/*.go, cmd/*)\nVet',
    '(Applies only to files matching: *.{ts,tsx})\nTypes',
  ]);
});

it('asks git for what has since changed or gone, under the same keys', async () => {
  const { home, put, load } = machine();
  const { git, commit } = repository(join(home, 'repo'));
  put('repo/CLAUDE.md', 'Old');
  put('repo/.claude/rules/gone.md', 'Deleted since');
  commit('2026-01-15T00:00:00Z');
  const then = await load();
  expect(then.map((event) => event.text)).toEqual(['Deleted since', 'Old']);

  git(['switch', '-c', 'side']);
  put('repo/AGENTS.md', 'Merged later', AFTER);
  commit(BEFORE);
  git(['switch', 'main']);
  git(['merge', '--no-ff', '-m', 'Merge', 'side'], AFTER);
  put('repo/CLAUDE.md', 'New', AFTER);
  rmSync(join(home, 'repo/.claude'), { recursive: true });
  commit(AFTER);
  expect(await load()).toEqual(then);
});

it('finds nothing in a repository that is younger than the session', async () => {
  const { home, put, texts } = machine();
  put('repo/CLAUDE.md', 'Later', AFTER);
  repository(join(home, 'repo')).commit(AFTER);
  expect(await texts()).toEqual([]);
});

it('follows a link into the history of a dotfiles repository', async () => {
  const { home, put, texts } = machine();
  put('dotfiles/claude.md', 'Old');
  repository(join(home, 'dotfiles')).commit(BEFORE);
  put('dotfiles/claude.md', 'New', AFTER);
  mkdirSync(join(home, '.claude'));
  symlinkSync(join(home, 'dotfiles/claude.md'), join(home, '.claude/CLAUDE.md'));
  expect(await texts()).toEqual(['Old']);
});

it('reads nothing for a log that records its instructions, ran elsewhere or has no time', async () => {
  const { home, put, texts } = machine();
  put('.claude/CLAUDE.md', 'Rule');
  const recorded = attachment('instructions', { files: [] });
  expect(await texts({ records: [assistant('Resumed by a newer version after this'), recorded] })).toEqual(['Rule']);
  expect(await texts({ records: [recorded] })).toEqual([]);
  expect(await texts({ log: '.claude/projects-copy/s.jsonl' })).toEqual([]);
  expect(await texts({ fields: { cwd: join(home, 'gone') } })).toEqual([]);
  expect(await texts({ fields: { timestamp: undefined } })).toEqual([]);
});

it('loads AGENTS.md only where Claude Code did', async () => {
  const { put, texts } = machine();
  put('.claude/CLAUDE.md', 'User');
  put('repo/app/AGENTS.md', 'Agents');
  put('repo/app/CLAUDE.md', 'Written later', AFTER);
  expect(await texts({ fields: { version: '2.1.277' } })).toEqual(['User', 'Agents']);
  expect(await texts({ fields: { version: '2.1.99' } })).toEqual(['User']);
  put('repo/CLAUDE.md', 'Above');
  expect(await texts()).toEqual(['User', 'Above']);
});

it("gives a log from another folder the project's shared files, and none of this account's", async () => {
  const { home, put, texts } = machine();
  const main = 'See @docs/a.md and @~/notes.md';
  for (const name of ['.claude/CLAUDE.md', 'CLAUDE.md', 'notes.md', 'repo/CLAUDE.local.md']) put(name, 'Personal');
  put('repo/CLAUDE.md', main);
  put('repo/docs/a.md', 'Shared');
  expect(await texts({ log: 'copies/s.jsonl' })).toEqual([main, 'Shared']);
  repository(join(home, 'repo')).commit(BEFORE);
  put('repo/docs/a.md', 'Changed', AFTER);
  expect(await texts({ log: 'copies/s.jsonl' })).toEqual([main, 'Shared']);
});

it('takes the files of a session on another machine from the history of a clone', async () => {
  const { home, put, load } = machine();
  put('.claude/CLAUDE.md', 'Personal');
  put('repo/CLAUDE.md', 'Committed');
  put('repo/gone/CLAUDE.md', 'Nested');
  repository(join(home, 'repo')).commit(BEFORE);
  put('repo/CLAUDE.md', 'Only in this clone');
  rmSync(join(home, 'repo/gone'), { recursive: true });
  const fields = { cwd: 'D:\\shop\\gone' };
  expect(await load({ log: 'copies/s.jsonl', fields, standIn: join(home, 'repo/gone') })).toMatchObject([
    { path: 'D:\\shop\\CLAUDE.md', text: 'Committed' },
    { path: 'D:\\shop\\gone\\CLAUDE.md', text: 'Nested' },
  ]);
});
