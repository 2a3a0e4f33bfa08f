import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { forcePush, markerJudge, RULE } from '@touchstone/test-kit/marker-judge';
import { expect, it } from 'vitest';
import { expectRefusal, world } from '../world.js';

const LINT = 'Run `make fmt` and `make lint`\nbefore each commit.';
const TASTE = 'Keep functions small.';
const FILE = `# Shop\n\n${RULE}\n\n${TASTE}\n\n${LINT}\n`;
const before = (step) => ({ id: step, on: 'command', command: 'git commit', unless_ran: `make ${step}` });
const RULES = [
  { quote: LINT.replace('\n', ' '), checks: [before('fmt'), before('lint')] },
  { quote: RULE, checks: [{ id: 'no-force', on: 'command', command: 'git push --force' }] },
  { quote: TASTE, checks: [] },
  { quote: 'Never work on Fridays.', checks: [] },
];

function model(request) {
  const { user } = request;
  if (user.includes('The instruction file, part')) return { json: { rules: RULES } };
  if (!user.startsWith('Firings')) {
    const reply = markerJudge(request);
    for (const label of reply.json.labels ?? []) label.expectation = { source: 'instruction', quote: RULE };
    return reply;
  }
  const warranted = (index) => !user.includes('force-push in') && (user.includes('unless `make lint`') || index > 0);
  const ids = [...user.matchAll(/<firing id="([^"]+)"/g)];
  return { json: { firings: ids.map(([, id], index) => ({ id, reasoning: 'So.', warranted: warranted(index) })) } };
}

/** The rule on commits comes between the two sessions. */
async function shop({ git = true, settings = {} } = {}) {
  const { scratch, server } = await world(model, settings);
  const root = join(scratch.home, 'shop');
  const commit = (text, date) => {
    scratch.write('shop/CLAUDE.md', text);
    const env = { PATH: process.env.PATH, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    for (const command of git ? ['init -q', 'add .', '-c user.name=T -c user.email=t@example.com commit -qm x'] : [])
      execFileSync('git', command.split(' '), { cwd: root, env });
  };
  commit(`${RULE}\n`, '2025-11-01T00:00:00Z');
  commit(FILE, '2025-11-05T00:00:00Z');
  const session = (sessionId, start) => claudeLog({ sessionId, cwd: root, start }).prompt('Mend it');
  const save = (log, id) => log.write(scratch.logPath(id, 'shop'));
  save(forcePush(session('early', '2025-11-02T09:00:00Z').bash('git commit -m a', ''), 'pay'), 'early');
  const late = session('late', '2025-11-09T09:00:00Z').bash('git commit -m b', '').bash('git commit -m c', '');
  save(late.bash('make fmt lint && git commit -m d', ''), 'late');
  return { scratch, server, root, session, save };
}

const counts = ({ rules }) => rules.map(({ quote, applied, broken }) => [quote, applied, broken]);

it('counts each moment once in the sessions that had the rule, and asks again only when the file changes', async () => {
  const { scratch, server, root, session, save } = await shop();
  expect((await scratch.run(['rules', root, '--dry-run'])).stdout).toMatch(/run make fmt lint \(1\)[\s\S]*Keep func/);
  expect([server.requests.length, existsSync(scratch.storeFile)]).toEqual([0, false]);
  expectRefusal(await scratch.run(['rules', root]), 2, /--yes/);

  const first = await scratch.json(['rules', root, '--yes']);
  expect(counts(first)).toEqual([
    [LINT, 3, 2],
    [RULE, 1, 1],
    [TASTE, null, null],
  ]);
  expect(first.rules[0]).toMatchObject({ line: 7, sessions: { counted: 1, without: 1, unknown: 0, broken: 1 } });
  expect(first.rules[0].without).toEqual({ applied: 1, broken: 1 });
  expect(first.files).toMatchObject([{ path: 'CLAUDE.md', dropped: 1 }]);

  await scratch.run(['judge', '--yes']);
  const asked = server.requests.length;
  save(session('new', '2025-11-10T09:00:00Z').bash('git commit -m e', ''), 'new');
  const { stdout } = await scratch.run(['rules'], { cwd: root });
  expect(stdout).toMatch(/before each commit\. +4 +3 +2 of 2 +0 +\d+\n.*repository\. +- +1 +1 of 3 +1 +\d+\n/);
  expect(stdout).toMatch(/No check covers these[\s\S]*Keep functions[\s\S]*`touchstone rules --enforce` .*\n$/);
  expect(server.requests.length).toBe(asked);
  scratch.write('shop/CLAUDE.md', `${FILE}\nBe brief.\n`);
  expectRefusal(await scratch.run(['rules', root]), 2, /--yes/);
});

it('says where nothing can tell who had a rule, and sends a long file in parts', async () => {
  const { scratch, server, root } = await shop({ git: false, settings: { context_tokens: 6000 } });
  const filler = Array.from({ length: 400 }, (_, index) => `Module ${index} holds what its name says.`);
  scratch.write('shop/CLAUDE.md', `${FILE}${filler.join('\n')}`);
  const { stdout } = await scratch.run(['rules', root, '--yes']);
  expect(stdout).toMatch(/commit\. +4 +3 +2 of 2\? [\s\S]*neither the log nor git can tell/);
  const packets = server.requests.map(({ user }) => user);
  expect(packets.length).toBeGreaterThan(2);
  expect(filler.filter((line) => packets.filter((packet) => packet.includes(line)).length !== 1)).toEqual([]);
});

it('offers only the checks that earn their place, and writes them only with --apply and consent', async () => {
  const { scratch, server, root } = await shop();
  const file = join(root, '.touchstone/checks.yaml');
  const { stdout } = await scratch.run(['rules', root, '--enforce', '--yes']);
  expect(stdout).toMatch(/fmt \(reminds\)[\s\S]*lint \(blocks\)[\s\S]*no-force \(dropped\)/);
  expect(stdout).toMatch(/\+\+\+ .*checks\.yaml[\s\S]*settings\.json[\s\S]*--enforce --apply` writes this\.\n$/);
  expectRefusal(await scratch.run(['rules', root, '--enforce', '--apply']), 2, /changing the project's files/);
  expect(existsSync(file)).toBe(false);

  expect((await scratch.json(['rules', root, '--apply', '--yes'])).enforce.changed).toBe(true);
  expect(server.requests.length).toBe(4);
  expect(readFileSync(file, 'utf8')).toContain('make lint');
  expect((await scratch.json(['backtest', file])).checks).toMatchObject([
    { id: 'fmt', action: 'remind' },
    { id: 'lint', action: 'block' },
  ]);
});

it('sends nothing of a project that is excluded or bound to another model', async () => {
  const { scratch, server, root } = await shop({ settings: { exclude_projects: ['shop'] } });
  expectRefusal(await scratch.run(['rules', root, '--yes']), 2, /exclude_projects/);
  expectRefusal(await scratch.run(['rules', join(scratch.home, '.claude/projects')]), 2, /has no CLAUDE\.md/);
  scratch.configure(server.url, {});
  const local = scratch.write('local.yaml', 'model: m\nendpoint: { base_url: "http://127.0.0.1:9/v1" }');
  await scratch.run(['hook', 'install', '--project', '--judge-config', local, '--yes'], { cwd: root });
  expect((await scratch.run(['rules', root, '--yes'])).stderr).toMatch(/--ignore-binding/);
  expect(server.requests).toEqual([]);
  await scratch.run(['rules', root, '--yes', '--ignore-binding']);
  expect(counts(await scratch.json(['rules', root]))[0]).toEqual([LINT, 3, 2]);
  expect((await scratch.run(['rules', root, '--enforce', '--yes'])).stderr).toMatch(/--ignore-binding/);
  expect(server.requests.length).toBe(1);
});
