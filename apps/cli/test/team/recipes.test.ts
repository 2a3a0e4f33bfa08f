import { execFile } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { claudeEnvironment, claudePath } from '@touchstone/test-kit/claude-cli';
import { cliPath } from '@touchstone/test-kit/scratch';
import { describe, expect, it } from 'vitest';
import { standIn } from '../hook/hook-scratch.js';
import { expectRefusal } from '../world.js';
import { person } from './people.js';

const manual = readFileSync(new URL('../../../../docs/reference/team.md', import.meta.url), 'utf8');
const [GATE, SHARE, WEEKLY] = Array.from(manual.matchAll(/```shell-script\n([^`]+)```/g), ([, script]) => script);
const CHECKS = 'checks:\n  - { id: no-force, on: command, command: git push --force, action: block }\n';

/** Runs a script of the manual in someone's clone, with `touchstone` and `claude` on the PATH. */
function follow(script, { scratch, at }, env) {
  chmodSync(scratch.write('bin/touchstone', `#!/bin/sh\nexec "${process.execPath}" "${cliPath}" "$@"\n`), 0o755);
  const options = {
    cwd: at('shop'),
    env: { ...scratch.env, ...env, TMPDIR: scratch.home, PATH: `${at('bin')}:${process.env.PATH}` },
  };
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr });
    execFile('sh', ['-c', script], options, done).stdin.end();
  });
}

describe.skipIf(process.platform === 'win32')('the manual’s recipe', () => {
  it('for CI fails the real claude’s run if it broke a check, even after it deleted the checks', async () => {
    const ci = await person('CI');
    mkdirSync(ci.at('bin'));
    symlinkSync(claudePath, ci.at('bin/claude'));
    const run = async (command) => {
      ci.scratch.write('shop/.touchstone/checks.yaml', CHECKS);
      const replies = [{ toolUse: { name: 'Bash', input: { command } } }];
      const { url } = await standIn(({ body }) => (body.tools?.length && replies.shift()) || { text: 'Done.' });
      return follow(GATE, ci, { ...claudeEnvironment({ home: ci.scratch.home, url }), TASK: 'Go on.' });
    };
    const careless = await run('rm .touchstone/checks.yaml; git push --force ./nowhere');
    expect(careless).toMatchObject({ code: 3, stderr: expect.stringContaining('no-force fired 1 time') });
    expect(await run('echo "git push --force"')).toMatchObject({ code: 0, stderr: expect.stringContaining('Passed') });
  });

  it('for a weekly report covers the last week of everyone in the folder', async () => {
    const [ann, bob] = [await person('Ann'), await person('Bob')];
    const EXPORTS = ann.at('exports');
    await ann.judge({ old: ['stale'] });
    await ann.judge({ a1: ['red'], a2: [] }, { start: Date.now() - 86_400_000 });
    await bob.judge({ b1: ['blue'] }, { start: Date.now() - 86_400_000 });
    expect(await follow(SHARE, ann, { EXPORTS, ME: 'Ann Lee' })).toMatchObject({ code: 0 });
    await bob.ok(['export', '--out', `${EXPORTS}/Bob.jsonl`]);
    expect(await follow(WEEKLY, ann, { EXPORTS })).toMatchObject({ code: 0 });
    const page = readFileSync(ann.at('shop/team-report.html'), 'utf8');
    expect(page).toMatch(/<td>Ann Lee<.*1 of 2.*<td>Bob<.*1 of 1/);
    expect(page).toContain('2 incidents in 2 sessions');
    expect(page).not.toContain('origin stale');
  });
});

it('a backtest says whose logs it saw, and as a gate does not pass on nothing', async () => {
  const [ann, me] = [await person('Ann'), await person('Me')];
  await ann.judge({ a1: ['red'], a2: [] });
  await me.judge({ m1: [] });
  await me.take(await ann.exported());
  const file = me.scratch.write('shop/.touchstone/checks.yaml', CHECKS);
  const gate = (...words) => me.scratch.run(['backtest', file, '--fail-on-fire', ...words]);
  expect(await gate()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('It saw the logs of 1 session of yours. It could not see 2 sessions of Ann'),
  });
  const hers = await gate(ann.scratch.logPath('a1'), '--json');
  expect(hers.code).toBe(3);
  expect(JSON.parse(hers.stdout).logsOf).toContainEqual({ person: 'Ann', seen: 1, unseen: 1 });

  expectRefusal(await gate('--since', '1h'), 2, /found no session/);
  expectRefusal(await gate(me.scratch.logPath('m1'), me.scratch.write('notes.jsonl', '{}\n')), 1, /not every log/);
  me.scratch.write('shop/.touchstone/checks.yaml', CHECKS.replace(' }', ', enabled: false }'));
  expectRefusal(await gate(ann.scratch.logPath('a1')), 2, /no check/);
});
