import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { projectIdOf } from '@touchstone/transcripts';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { expectRefusal, world } from '../world.js';
import { repositories } from './repositories.js';

async function setUp() {
  const { scratch, server } = await world();
  return { scratch, server, ...repositories(scratch) };
}

it('clones are one project, however the remote is written, and a fix goes into the one that you are in', async () => {
  const { scratch, at, git, repository, session, judge, projects } = await setUp();
  const password = ['pass', 'word', Date.now()].join('');
  repository('one/cli', `https://ann:${password}@git.example.com/acme/cli.git`);
  repository('two/tool', 'git@git.example.com:acme/cli');
  git('', 'clone', '-q', at('one/cli'), 'three');
  session('a', 'one/cli');
  session('b', 'two/tool');
  await judge();
  expect(await projects()).toMatchObject([
    {
      name: 'cli',
      remote: 'git.example.com/acme/cli',
      sessions: 2,
      folders: [/one.cli$/, /two.tool$/].map((end) => expect.stringMatching(end)),
    },
  ]);
  expect(readFileSync(scratch.storeFile, 'latin1')).not.toContain(password);

  const [{ id, projects: where }] = (await scratch.json(['problems', '--project', 'tool'])).problems;
  expect(where).toHaveLength(1);
  const hasFix = () => ['one/cli', 'two/tool', 'three'].filter((name) => existsSync(at(`${name}/.claude`)));
  for (const name of ['three', 'two/tool']) await scratch.json(['fix', id, '--apply', '--yes'], { cwd: at(name) });
  expect(hasFix()).toEqual(['two/tool', 'three']);
  renameSync(at('three'), at('moved'));
  await scratch.json(['fix', id, '--undo'], { cwd: at('moved') });
  renameSync(at('moved'), at('three'));
  expect(hasFix()).toEqual(['two/tool']);
  await scratch.json(['fix', id, '--undo']);
  expect(hasFix()).toEqual([]);
});

it('unrelated projects of one name get labels that differ, and the name alone is refused', async () => {
  const { scratch, at, repository, session, judge, found, projects } = await setUp();
  repository('work/api', 'https://git.example.com/acme/api');
  mkdirSync(at('play/api'), { recursive: true });
  session('work', 'work/api');
  session('play', 'play/api');
  for (const user of ['ann', 'bob']) session(user, `/Users/${user}/app`);
  expectRefusal(await judge('--project', 'api'), 2, /play.api .*, acme\/api /);
  await judge();
  const names = (await projects()).map(({ name }) => name);
  expect(names).toEqual([at('play/api'), 'acme/api', expect.stringMatching(/^app-/), expect.stringMatching(/^app-/)]);
  for (const name of names) expect(await found('--project', name)).toHaveLength(1);
  expect(new Set((await scratch.json(['scan'])).sessions.map(({ project }) => project))).toEqual(new Set(names));
  for (const command of ['report', 'findings', 'problems', 'forget'])
    expectRefusal(await scratch.run([command, '--project', 'api']), 2, /"api" names more than one project/);
});

it('one folder is one project, however its path is spelt', async () => {
  const { session, projects } = await setUp();
  const windows = [
    'C:\\Code\\App',
    'c:/code/app/',
    '/mnt/c/Code/App',
    '/c/code/app',
    'C:\\Code\\App\\.claude\\worktrees\\x',
  ];
  const mac = ['/Users/ann/Caf\u00e9', '/Users/ann/cafe\u0301', '/System/Volumes/Data/Users/ann/Caf\u00e9'];
  for (const [index, cwd] of [...windows, ...mac].entries()) session(`s${index}`, cwd);
  expect((await projects()).map(({ sessions }) => sessions)).toEqual([5, 3]);
});

it("a teammate's logs take their instructions from the clone that they are merged with, and a merge can be undone", async () => {
  const { scratch, server, at, repository, session, judge, found, projects } = await setUp();
  scratch.write('code/shop/CLAUDE.md', 'Prices are in whole cents.');
  repository('code/shop', 'https://git.example.com/acme/shop');
  session('top', '/Users/ann/store', { path: at('theirs/top.jsonl') });
  session('inner', '/Users/ann/store/web', { path: at('theirs/inner.jsonl') });
  expect((await judge(at('theirs'))).stderr).toContain('2 sessions had no instruction file');

  expect(await projects('merge', 'store', at('code/shop'))).toMatchObject([{ name: 'shop', sessions: 2 }]);
  expect(await found('--project', 'shop')).toEqual(['inner', 'top']);
  server.requests.length = 0;
  expect((await judge(at('theirs'), '--rejudge')).stderr).not.toContain('no instruction file');
  expect(server.requests[0].user).toContain('Prices are in whole cents.');

  expect((await projects('unmerge', 'shop')).map(({ name, sessions }) => [name, sessions])).toEqual([
    ['shop', 0],
    ['store', 1],
    ['web', 1],
  ]);
  expect(await found('--project', 'store')).toEqual(['top']);
});

it('the projects and applied fixes of a version-1 store move to their repository, and their ids still lead there', async () => {
  const { scratch, repository, found, projects } = await setUp();
  const fixture = new URL('../../../../packages/ledger/src/__fixtures__/version-1.sql', import.meta.url);
  const sqlite = new Sqlite(scratch.storeFile).exec(readFileSync(fixture, 'utf8'));
  const count = (table) => sqlite.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
  const before = { findings: count('findings'), fixes: count('fixes') };
  sqlite.pragma('foreign_keys = OFF');
  const oldIds = sqlite
    .prepare('SELECT id FROM projects')
    .pluck()
    .all()
    .map((id, index) => {
      const root = repository(join(`clone${index}`, 'cli'), 'https://git.example.com/acme/cli');
      sqlite
        .prepare("UPDATE projects SET id = ?, name = 'cli', root = ? WHERE id = ?")
        .run(projectIdOf(root), root, id);
      for (const table of ['logs', 'findings', 'fixes'])
        sqlite.prepare(`UPDATE ${table} SET project_id = ? WHERE project_id = ?`).run(projectIdOf(root), id);
      return projectIdOf(root);
    });
  expect(oldIds.length).toBeGreaterThan(1);

  for (const id of oldIds) expect(await found('--all', '--project', id)).toHaveLength(before.findings);
  const [{ id }, ...others] = await projects();
  expect(others).toEqual([]);
  expect(sqlite.prepare('SELECT project_id FROM fixes').pluck().all()).toEqual(Array(before.fixes).fill(id));
  sqlite.close();
});

it('sessions can be chosen by id, and those that a program ran can be left out', async () => {
  const { scratch, server, session, judge, found } = await setUp();
  for (const id of ['first', 'second']) session(id, '/srv/app');
  const robot = session('robot', '/srv/app');
  scratch.write(
    robot.slice(scratch.home.length),
    readFileSync(robot, 'utf8').replaceAll(/"origin":\{.*?\}/g, '"entrypoint":"sdk-cli"'),
  );
  await judge('--session', 'fir');
  expect(await found()).toEqual(['first']);
  expectRefusal(await judge('--session', 'none'), 2, /session "none"/);
  await judge('--exclude-automated');
  scratch.configure(server.url, { exclude_automated: true });
  await judge();
  expect([await found(), (await scratch.json(['status'])).unreadBytes]).toEqual([['first', 'second'], 0]);
  scratch.configure(server.url);
  await judge();
  expect(await found()).toEqual(['first', 'robot', 'second']);
});

it('one file that is no log is named, the others are judged, and the exit code is 2', async () => {
  const { scratch, session, judge, found } = await setUp();
  const paths = [scratch.write('notes.jsonl', '{"a":1}\n'), session('real', '/srv/app')];
  expectRefusal(await judge(...paths), 2, /notes\.jsonl is not a/);
  expect(await found()).toEqual(['real']);
  const scan = await scratch.run(['scan', '--json', ...paths]);
  expect([scan.code, JSON.parse(scan.stdout).sessions.length]).toEqual([2, 1]);
});
