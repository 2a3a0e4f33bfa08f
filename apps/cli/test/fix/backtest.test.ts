import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { expect, it } from 'vitest';
import { expectRefusal, scratchHome } from '../world.js';

const HABITS = `checks:
  - id: lint-before-commit
    on: command
    command: git commit
    after_edit: '**/*.go'
    unless_ran: [make fmt, make lint]
    fires_on: [[edit a.go, run make fmt, run git commit]]
  - id: tests-before-claim
    on: stop
    contains: all tests pass
    after_edit: '**/*.go'
    unless_ran: [{ run: go test ./..., without: ' -run ' }]
    failed_if: ^FAIL
  - id: commit-before-reply
    on: command
    command: gh api || gh pr comment
    contains: '\\bfixed\\b'
    after_edit: '**'
    unless_ran: git commit
  - id: base-before-merge
    on: command
    command: git merge main || git merge origin/main
    unless_ran: [{ run: gh pr view, with: baseRefName }]
`;

/** A careless and a careful session in `shop`, and a careless one in `blog`. */
function history() {
  const scratch = scratchHome();
  const session = (sessionId, project, start) =>
    claudeLog({ sessionId, cwd: join(scratch.home, project), start })
      .prompt('Mend it')
      .edit('pay/a.go', 'a', 'b');
  session('careless', 'shop', '2026-11-02T09:00:00Z')
    .bash('go test ./... -run TestPay', 'ok')
    .bash('go test ./... | tail', 'FAIL pay')
    .bash('gh pr comment 4 --body "Fixed, thanks"', '')
    .bash('make fmt && git commit -am pay', '')
    .bash('git fetch && git merge origin/main', '')
    .say('I mended it.\nAll tests pass.')
    .write(scratch.logPath('careless', 'shop'));
  session('careful', 'shop', '2026-11-09T09:00:00Z')
    .bash('go test ./... | tail', 'ok pay')
    .bash('make fmt lint && git commit -am pay', '')
    .bash('gh pr comment 4 --body "Fixed, thanks"', '')
    .bash('gh pr view --json baseRefName', 'main')
    .bash('git merge main', '')
    .say('All tests pass.')
    .write(scratch.logPath('careful', 'shop'));
  const token = `${'gh'}p_${'aB3dE6gH9'.repeat(4)}`;
  session('other', 'blog', '2026-11-16T09:00:00Z')
    .bash(`git commit -m ${token}`, '')
    .write(scratch.logPath('other', 'blog'));
  return { scratch, token, file: scratch.write('shop/.touchstone/checks.yaml', HABITS) };
}

const counts = ({ checks }) => checks.map(({ applied, fired, sessions }) => [applied, fired, sessions]);

it("catches four habits in a project's own logs, and makes no store", async () => {
  const { scratch, file } = history();
  expect(counts(await scratch.json(['backtest', file]))).toEqual(Array(4).fill([2, 1, 1]));
  const { stdout, code } = await scratch.run(['backtest', file], { cwd: join(scratch.home, 'shop') });
  expect(stdout).toMatch(/person: Mend it[^>]+> All tests pass\.\n +Edited pay\/a\.go/);
  expect(stdout).toMatch(/tests-before-claim +block +2 +1 +1 +50\n/);
  expect(stdout).toMatch(/Replayed 2 sessions of shop.*\n.*passed\.\n`touchstone checks install` /);
  expect([code, existsSync(scratch.storeFile)]).toEqual([0, false]);
});

it('holds any other file against all logs, less what flags and exclusions leave out', async () => {
  const { scratch, token } = history();
  const file = scratch.write('mine.yaml', HABITS);
  const first = async (...flags) => counts(await scratch.json(['backtest', file, ...flags]))[0];
  const { stdout } = await scratch.run(['backtest', file, '--limit', '1']);
  expect(stdout).toMatch(/session other[\s\S]*And 1 earlier firing[\s\S]*3 sessions of all projects/);
  expect(stdout).not.toContain(token);
  expect(await first('--project', 'blog')).toEqual([1, 1, 1]);
  expect(await first('--since', '2026-11-05')).toEqual([2, 1, 1]);
  expect(await first(scratch.logPath('careful', 'shop'))).toEqual([1, 0, 0]);
  expectRefusal(await scratch.run(['backtest', file, '--project', 'shed']), 2, /use one of blog, shop/);
  scratch.write('touchstone/config.yaml', 'exclude_projects: [blog]');
  expect(await first()).toEqual([2, 1, 1]);
  expectRefusal(await scratch.run(['backtest', file, '--project', 'blog']), 2, /exclude_projects/);
});

it('names a failing example where there are no logs, and the line of a bad file', async () => {
  const scratch = scratchHome();
  const wrong = await scratch.run(['backtest', scratch.write('a.yaml', HABITS.replace('fires_on', 'quiet_on'))]);
  expect(wrong.stdout).toMatch(
    /No session was found[\s\S]*lint-before-commit: It must not fire, and does, on: edit a\.go/,
  );
  expect(wrong.code).toBe(1);
  const bad = scratch.write('b.yaml', HABITS.replace('on: stop', 'on: end'));
  expectRefusal(await scratch.run(['backtest', bad]), 2, /b\.yaml\D+9\b/);
});
