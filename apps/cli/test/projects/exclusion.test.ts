import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { codexLog } from '@touchstone/test-kit/codex-log-builder';
import { expect, it } from 'vitest';
import { setUpHook, standIn } from '../hook/hook-scratch.js';
import { expectRefusal, world } from '../world.js';
import { repositories, sentTo } from './repositories.js';

const REMOTE = 'https://git.example.com/acme/client.git';

/** `code/client` is excluded, and `code/open` is not. */
async function excluding(entry) {
  const { scratch, server } = await world();
  const code = repositories(scratch);
  code.repository('code/client', REMOTE);
  code.repository('code/open');
  code.session('open', 'code/open');
  scratch.configure(server.url, { exclude_projects: [entry] });
  return { scratch, server, ...code };
}

it.each(['client', '~/code/client'])('with %s excluded, what has gone from the disk stays out', async (entry) => {
  const { scratch, server, git, at, session, judge } = await excluding(entry);
  git('code/client', 'worktree', 'add', '../seen');
  session('seen', 'code/seen');
  session('inner', 'code/client/web');
  await judge();
  git('code/client', 'worktree', 'remove', '../seen');
  renameSync(at('code/client'), at('code/renamed'));
  session('seen', 'code/seen', { branches: ['seen', 'grown'] });
  session('later', 'code/seen/web');
  session('deep', 'code/client/web');
  session('moved', 'code/renamed');
  const meta = { git: { repository_url: 'ssh://git@git.example.com:2222/Acme/client' } };
  codexLog({ sessionId: 'app', cwd: '/home/dev/.codex/worktrees/7c1e/x', meta })
    .prompt('Go.')
    .say('Done.')
    .write(at('.codex/sessions/rollout-app.jsonl'));

  const { stderr, code } = await judge('--rejudge');
  expect([code, sentTo(server)]).toEqual([0, ['open']]);
  expect(stderr).not.toContain('Held back');
  expect(readFileSync(scratch.storeFile, 'latin1')).not.toMatch(/client|renamed/);
});

it('a worktree that went before it was ever seen is held back until it is released', async () => {
  const { scratch, server, session, judge, projects } = await excluding('client');
  session('unknown', 'code/spike');
  session('foreign', '/Users/ann/shop');
  const { stderr, code } = await judge();
  expect([code, sentTo(server)]).toEqual([0, ['foreign', 'open']]);
  const [, id] = /Held back 1 session in \S+spike, .*"client".*`touchstone projects release (\w+)`/.exec(stderr);
  expect((await judge()).stderr).toContain('Held back');
  expect(await scratch.json(['status'])).toMatchObject({
    sessions: { unread: 1 },
    withheld: [expect.stringContaining(id)],
  });
  expect((await scratch.json(['scan'])).withheld).toHaveLength(1);

  expect(await projects('release', id)).toMatchObject([{ name: 'spike' }]);
  await judge();
  expect(sentTo(server)).toContain('unknown');
});

it("a teammate's logs are held back by their name, excluded by a merge, and back when that is undone", async () => {
  const { server, at, session, judge, projects } = await excluding('~/code/client');
  session('alike', '/Users/ann/client-feat');
  expect((await judge()).stderr).toContain('Held back 1 session');
  session('other', '/Users/bob/thing');
  await projects('merge', 'thing', at('code/client'));
  await judge();
  expect(sentTo(server)).toEqual(['open']);
  await projects('unmerge', 'thing');
  await judge();
  expect(sentTo(server)).toEqual(['open', 'other']);
});

it('a repository with no remote stays excluded after it is renamed', async () => {
  const { server, git, at, session, judge } = await excluding('~/code/client');
  git('code/client', 'remote', 'remove', 'origin');
  await judge();
  renameSync(at('code/client'), at('code/renamed'));
  session('moved', 'code/renamed');
  await judge();
  expect(sentTo(server)).toEqual(['open']);
});

it('a fork, a clone through an SSH alias and one renamed unseen are held back, and a namesake is not', async () => {
  const { scratch, server, git, repository, session, judge } = await excluding('~/code/client');
  repository('alias', 'git@example.com-work:acme/client.git');
  repository('fork', 'https://git.example.com/ann/fork');
  git('fork', 'remote', 'add', 'upstream', REMOTE);
  repository('other/client', 'https://git.example.com/other/client');
  repository('renamed', 'https://git.example.com/acme/billing');
  for (const name of ['alias', 'fork', 'other/client', 'renamed']) session(name.replace('/', '-'), name);
  scratch.configure(server.url, { exclude_projects: ['~/code/client', '~/code/billing'] });
  expect((await judge()).stderr.match(/Held back/g)).toHaveLength(3);
  expect(sentTo(server)).toEqual(['open', 'other-client']);
});

it('a binding outlasts the folder that it was made in, even before the first pass', async () => {
  const { scratch, server: cloud } = await setUpHook({ install: false });
  const { repository, git, at, session, judge } = repositories(scratch);
  const config = scratch.write('local.yaml', '{ model: local, endpoint: { base_url: "http://127.0.0.1:1/v1" } }');
  repository('code/client', REMOTE);
  git('code/client', 'worktree', 'add', '../feat');
  await scratch.install(['--project', at('code/feat'), '--judge-config', config]);
  git('code/client', 'worktree', 'remove', '--force', '../feat');
  session('main', 'code/client');
  expect((await judge()).stderr).toContain('Skipped 1 session of client');
  expect(sentTo(cloud)).toEqual([]);
  expect((await scratch.run(['status'])).stdout).toMatch(/Bound .*feat has gone.*hook uninstall --project/);
});

it('forgetting a project covers its other clones, now and later', async () => {
  const { scratch, server, repository, session, judge, found } = await excluding('~/none');
  repository('code/copy', REMOTE);
  session('first', 'code/client');
  session('second', 'code/copy');
  await judge();
  await scratch.json(['forget', '--project', 'client']);
  repository('code/third', REMOTE);
  session('third', 'code/third');
  await judge();
  expect([await found(), sentTo(server)]).toEqual([['open'], ['first', 'open', 'second']]);
  expect(readFileSync(scratch.storeFile, 'latin1')).not.toMatch(/acme|code\/(?:client|copy|third)/);
});

it("a project's own model gets its worktrees, and no other model does", async () => {
  const { scratch, server: cloud } = await setUpHook();
  const { repository, git, at, session, judge } = repositories(scratch);
  const local = await standIn();
  const config = scratch.write('local.yaml', `{ model: local, endpoint: { base_url: "${local.url}/v1" } }`);
  await scratch.install(['--project', repository('code/client'), '--judge-config', config]);
  git('code/client', 'worktree', 'add', '../client-feat');
  const path = session('feature', 'code/client-feat');
  const { stderr } = await judge();
  expect(stderr).toMatch(/Skipped 1 session of client, .*--ignore-binding/);
  await scratch.fireAndSettle('SessionEnd', path);
  expect([sentTo(local), sentTo(cloud)]).toEqual([['feature'], []]);

  git('code/client', 'worktree', 'remove', '../client-feat');
  session('after', 'code/client-feat');
  session('unseen', 'code/spike');
  mkdirSync(at('code/plain'));
  session('plain', 'code/plain');
  await judge();
  expect(sentTo(cloud)).toEqual(['plain']);
  await judge('--ignore-binding');
  expect(sentTo(cloud)).toEqual(['after', 'plain', 'unseen']);
});

it('a hook that was installed for one folder keeps to it, and the rest of the repository goes nowhere else', async () => {
  const { scratch, server: cloud } = await setUpHook();
  const { repository, git, session } = repositories(scratch);
  const local = await standIn();
  const config = scratch.write('local.yaml', `{ model: local, endpoint: { base_url: "${local.url}/v1" } }`);
  await scratch.install(['--project', repository('code/client'), '--judge-config', config]);
  const consent = 'touchstone/hook/consent.json';
  scratch.write(consent, readFileSync(`${scratch.home}/${consent}`, 'utf8').replace('"wholeRepository": true,', ''));
  git('code/client', 'worktree', 'add', '../feat');
  await scratch.fireAndSettle('SessionEnd', session('feature', 'code/feat'));
  await scratch.fireAndSettle('SessionEnd', session('main', 'code/client'));
  expect([sentTo(local), sentTo(cloud)]).toEqual([['main'], []]);
  expect((await scratch.run(['status'])).stdout).toContain('Installing it again would add the other worktrees');
});

it.each(['', '# model: local\n', '\n\n'])('a judge config that holds only %j is refused', async (text) => {
  const { scratch, server, judge } = await excluding('client');
  expectRefusal(await judge('--judge-config', scratch.write('local.yaml', text)), 2, /local\.yaml sets nothing/);
  expect(server.requests).toEqual([]);
});
