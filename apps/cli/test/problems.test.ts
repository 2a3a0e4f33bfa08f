import { describeFix } from '@touchstone/fixes';
import { Ledger } from '@touchstone/ledger';
import { createRedactor } from '@touchstone/redact';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { troubledLog } from '@touchstone/test-kit/marker-judge';
import { expect, it, onTestFinished } from 'vitest';
import { expectRefusal, scratchHome, world } from './world.js';

async function judged() {
  const { scratch, server } = await world();
  const on = (day: number) => ({ sessionId: `day-${day}`, start: `2026-11-0${day}T09:00:00Z` });
  scratch.write('logs/1.jsonl', `${troubledLog(on(1), 'one')}`);
  scratch.write('logs/2.jsonl', `${troubledLog(on(2), 'two', 'three')}`);
  scratch.write('logs/3.jsonl', `${troubledLog({ ...on(3), cwd: '/home/dev/code/shop' }, 'four')}`);
  scratch.write(
    'logs/4.jsonl',
    `${claudeLog(on(4)).prompt('Build.').bash('make', 'ok').prompt('Thanks.').say('Bye.')}`,
  );
  expect((await scratch.run(['judge', 'logs', '--yes'])).code).toBe(0);
  const [problem, ...others] = (await scratch.json(['problems'])).problems;
  expect(others).toEqual([]);
  return { scratch, server, problem };
}

it('lists one cause as one problem, in any scope, without calling a model', async () => {
  const { scratch, server, problem } = await judged();
  const calls = server.requests.length;
  expect(problem).toMatchObject({ sessions: 3, recoveryTurns: 8, projects: [{ name: 'app' }, { name: 'shop' }] });
  expect((await scratch.run(['problems'])).stdout).toContain('4 incidents in 3 sessions');
  expect((await scratch.run(['problems', '--project', 'shop'])).stdout).toMatch(
    new RegExp(`${problem.id}.*\n.*Force-pushes against the rule\n.*One incident`),
  );
  const since = await scratch.json(['problems', problem.id.slice(0, 5), '--since', '2026-11-02']);
  expect(since.problems).toMatchObject([{ id: problem.id, sessions: 2 }]);
  expect(server.requests).toHaveLength(calls);
});

it('finds a problem and its follow-up again after its first finding is dismissed', async () => {
  const { scratch, problem } = await judged();
  const oldest = problem.findings.at(-1);
  await scratch.run(['dismiss', oldest]);
  for (const id of [problem.id, problem.findings[0]]) {
    expect((await scratch.json(['problems', id])).problems).toMatchObject([
      { sessions: 2, findings: problem.findings.slice(0, -1) },
    ]);
  }
  const ledger = new Ledger(scratch.storeFile);
  onTestFinished(() => ledger.close());
  const fix = {
    findingIds: [oldest, 'f'.repeat(16)],
    appliedAt: '2026-11-03T00:00:00Z',
    project: { ...problem.projects[0], root: '' },
  };
  expect((await describeFix(ledger, createRedactor(), fix)).followUp).toMatchObject({
    before: { sessions: 2, affected: 1 },
    after: { sessions: 1, affected: 0 },
    verdict: 'too-early',
  });
});

it('says so when there is nothing to list or to open', async () => {
  const scratch = scratchHome();
  expect((await scratch.run(['problems'])).stdout).toContain('No problems yet');
  expectRefusal(await scratch.run(['problems', 'p1234']), 2, /There is no problem "p1234"/);
});

it('tells projects of one name apart by their folders', async () => {
  const { scratch } = await world();
  for (const owner of ['ours', 'theirs'])
    troubledLog({ sessionId: owner, cwd: `/srv/${owner}/sync` }, owner).write(scratch.logPath(owner));
  await scratch.json(['judge', '--yes']);
  const [{ id }] = (await scratch.json(['problems'])).problems;
  const both = /\/srv\/(?:ours|theirs)\/sync\b.*\/srv\/(?:ours|theirs)\/sync/;
  expect((await scratch.run(['problems'])).stdout).toMatch(both);
  expect((await scratch.run(['fix', id, '--project', '/srv/ours/sync'])).stdout).toContain(
    'occurs in /srv/theirs/sync',
  );
  const ambiguous = await scratch.run(['fix', id, '--project', 'sync']);
  expectRefusal(ambiguous, 2, /names more than one/);
  expect(ambiguous.stderr).toMatch(both);
});
